#include "image/contact_sheet.h"

#include <OpenImageIO/imagebufalgo.h>

#include "base/error.h"
#include "base/installation.h"
#include "image/read.h"

namespace lancer {
namespace {

struct Layout {
  Layout(size_t count, ImageSize tile)
      : columns(static_cast<int>(std::ceil(std::sqrt(count)))),
        rows((static_cast<int>(count) + columns - 1) / columns),
        letters(std::max(11, tile.width / 28)),
        gap(letters / 2),
        cell{tile.width + gap, tile.height + 2 * letters} {}

  int columns, rows;
  int letters, gap;  ///< In pixels.
  ImageSize cell;
};

}  // namespace

ImageSize sheet_size(size_t count, ImageSize tile) {
  const Layout layout(count, tile);
  return {layout.gap + layout.columns * layout.cell.width,
          layout.gap + layout.rows * layout.cell.height};
}

Image contact_sheet(std::span<const SheetTile> tiles, ImageSize tile) {
  const Layout layout(tiles.size(), tile);
  Image sheet(sheet_size(tiles.size(), tile));
  std::ranges::fill(sheet.pixels(), Rgba{white, 1});
  OIIO::ImageBuf canvas(OIIO::ImageSpec(sheet.width(), sheet.height(), 4, OIIO::TypeDesc::FLOAT),
                        OIIO::span<float>(&sheet.at(0, 0).rgb.r, 4 * sheet.pixels().size()));
  const std::string font = private_folder() / "caption.ttf";
  for (int i = 0; i < std::ssize(tiles); ++i) {
    const int left = layout.gap + i % layout.columns * layout.cell.width;
    const int top = layout.gap + i / layout.columns * layout.cell.height;
    if (!tiles[i].image.empty()) {
      const Image image = to_image(read_bitmap(tiles[i].image));
      for (int y = 0; y < std::min(tile.height, image.height()); ++y) {
        for (int x = 0; x < std::min(tile.width, image.width()); ++x)
          sheet.at(left + x, top + y).rgb = mix(white, image.at(x, y).rgb, image.at(x, y).alpha);
      }
    }
    using OIIO::ImageBufAlgo::TextAlignX, OIIO::ImageBufAlgo::TextAlignY;
    if (!OIIO::ImageBufAlgo::render_text(
            canvas, left, top + tile.height + 5 * layout.letters / 4, tiles[i].caption,
            layout.letters, font, {0.15F, 0.15F, 0.15F, 1.0F}, TextAlignX::Left,
            TextAlignY::Baseline, 0,
            OIIO::ROI(left, left + tile.width, top, top + layout.cell.height)))
      throw Error("cannot write the captions: " + canvas.geterror());
  }
  return sheet;
}

}  // namespace lancer
