#include "image/read.h"

#include <mutex>

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/exr.h"
#include "image/exr_layers.h"
#include "image/texels.h"

namespace lancer {
namespace {

/// Grey, grey and alpha, RGB or RGBA.
ChannelLayout plain_layout(const OIIO::ImageSpec& spec) {
  constexpr int absent = ChannelLayout::absent;
  if (spec.nchannels >= 3) return {.rgba = {0, 1, 2, spec.alpha_channel == 3 ? 3 : absent}};
  return {.rgba = {0, absent, absent, spec.nchannels == 2 ? 1 : absent}, .is_grey = true};
}

/// Reads rows into RGBA pixels, with one call for each run of channels that lie side by side.
template <class T>
bool read_band(OIIO::ImageInput& input, const ChannelLayout& layout, int top, int end, T* pixels) {
  const OIIO::ImageSpec& spec = input.spec();
  const OIIO::TypeDesc type = OIIO::BaseTypeFromC<T>::value;
  for (int slot = 0, count = 1; slot < 4; slot += count) {
    const int first = layout.rgba[slot];
    count = 1;
    if (first == ChannelLayout::absent) continue;
    while (slot + count < 4 && layout.rgba[slot + count] == first + count) ++count;
    if (spec.tile_height > 0
            ? !input.read_tiles(layout.part, 0, spec.x, spec.x + spec.width, spec.y + top,
                                spec.y + end, spec.z, spec.z + 1, first, first + count, type,
                                pixels + slot, 4 * sizeof(T))
            : !input.read_scanlines(layout.part, 0, spec.y + top, spec.y + end, spec.z, first,
                                    first + count, type, pixels + slot, 4 * sizeof(T))) {
      return false;
    }
  }
  return true;
}

/// It goes by bands, so that a short file that claims to be huge fails before it has taken the
/// memory.
template <class T>
bool read_rgba(OIIO::ImageInput& input, const ChannelLayout& layout, T opaque,
               std::vector<T>& values) {
  const OIIO::ImageSpec spec = input.spec();
  const int band = spec.tile_height > 0 ? std::min(spec.tile_height, spec.height) : 256;
  for (int top = 0; top < spec.height; top += band) {
    const int end = std::min(top + band, spec.height);
    const size_t first = values.size();
    values.resize(size_t{4} * spec.width * end);
    if (!read_band(input, layout, top, end, &values[first])) return false;
    for (size_t i = first; i < values.size(); i += 4) {
      if (layout.is_grey) values[i + 1] = values[i + 2] = values[i];
      if (!layout.has_alpha()) values[i + 3] = opaque;
    }
    if (top > 0) continue;
    require_memory(4.0 * sizeof(T) * static_cast<double>(spec.image_pixels()), "it");
    values.reserve(4 * spec.image_pixels());
  }
  return true;
}

/// The hint only keeps the library from multiplying by alpha. These files are stored that way.
bool is_premultiplied(const OIIO::ImageInput& input) {
  const std::string_view format = input.format_name();
  return format == "openexr" ||
         (format == "tiff" && input.spec().get_int_attribute("oiio:UnassociatedAlpha") == 0);
}

void divide_by_alpha(Bitmap& bitmap) {
  for (size_t i = 0; i < bitmap.floats.size(); ++i) {
    if (const float alpha = bitmap.floats[i | 3U]; i % 4 != 3 && alpha > 0)
      bitmap.floats[i] /= alpha;
  }
  for (size_t i = 0; i < bitmap.bytes.size(); ++i) {
    if (const int alpha = bitmap.bytes[i | 3U]; i % 4 != 3 && alpha > 0)
      bitmap.bytes[i] = std::min(255, (255 * bitmap.bytes[i] + alpha / 2) / alpha);
  }
}

/// Of the library's two readers of EXR, only the older one knows luminance with subsampled chroma.
/// The choice is global, but other threads lose nothing by it.
std::unique_ptr<OIIO::ImageInput> open_with_older_exr_reader(const std::string& name,
                                                             const OIIO::ImageSpec& hints,
                                                             OIIO::Filesystem::IOProxy* bytes) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const int usual = OIIO::get_int_attribute("openexr:core");
  OIIO::attribute("openexr:core", 0);
  bytes->seek(0);
  auto input = OIIO::ImageInput::open(name, &hints, bytes);
  OIIO::attribute("openexr:core", usual);
  return input;
}

/// The library gets the bytes, and a name that nothing can open. Its video decoder would take a
/// real name for an address on the network, or follow a playlist there.
Bitmap decode(OIIO::Filesystem::IOProxy* bytes, const std::filesystem::path& extension) {
  const auto failure = [](std::string_view cause) {
    return Error(std::string(trim(cause.substr(0, cause.find('\n')))));
  };
  OIIO::ImageSpec hints;
  hints["oiio:UnassociatedAlpha"] = 1;
  hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&bytes));
  const std::string name = "/dev/null/image" + extension.string();
  auto input = OIIO::ImageInput::open(name, &hints, bytes);
  if (!input && OIIO::geterror(false).find("Subsampled") != std::string::npos) {
    OIIO::geterror();
    input = open_with_older_exr_reader(name, hints, bytes);
  }
  if (!input || std::string_view(input->format_name()) == "null") {
    const std::string cause = OIIO::geterror();
    throw failure(cause.empty() || cause.find("/dev/null") != std::string::npos
                      ? "it is damaged, or is not a PNG, JPEG, TIFF, EXR or other still image"
                      : cause);
  }
  const bool is_exr = std::string_view(input->format_name()) == "openexr";
  const ChannelLayout layout = is_exr ? seek_color_layer(*input) : plain_layout(input->spec());
  const OIIO::ImageSpec spec = input->spec();
  if (spec.depth != 1 || spec.deep) throw failure("it is a volume");
  Bitmap bitmap{.size = {spec.width, spec.height},
                .high_range = is_exr || spec.format.is_floating_point(),
                .has_alpha = layout.has_alpha()};
  require_within_limits(bitmap.size);
  const bool whole = spec.format == OIIO::TypeDesc::UINT8
                         ? read_rgba<uint8_t>(*input, layout, 255, bitmap.bytes)
                         : read_rgba(*input, layout, 1.0F, bitmap.floats);
  // The decoders of JPEG and TIFF only complain of an early end, and make up the rest.
  const std::string complaint = input->geterror();
  if (!whole || complaint.find("Premature end") != std::string::npos ||
      (!complaint.empty() && std::string_view(input->format_name()) == "tiff")) {
    throw failure("it is cut short or damaged: " + complaint);
  }
  if (bitmap.has_alpha && is_premultiplied(*input)) divide_by_alpha(bitmap);
  if (is_exr) {
    if (!layout.is_grey) convert_to_rec709(spec, bitmap);
    fit_to_display_window(spec, bitmap);
  }
  return bitmap;
}

Bitmap decode_named(OIIO::Filesystem::IOProxy& bytes, const std::filesystem::path& name) {
  try {
    return decode(&bytes, name.extension());
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the image {}: {}", name.string(), cause.what()));
  }
}

}  // namespace

Bitmap read_bitmap(const std::filesystem::path& path) {
  require_file(path);
  OIIO::Filesystem::IOFile file(path.string(), OIIO::Filesystem::IOProxy::Read);
  if (!file.opened())
    throw Error(fmt::format("cannot read the image {}: {}", path.string(), file.error()));
  return decode_named(file, path);
}

Bitmap decode_bitmap(std::span<const std::byte> bytes, const std::filesystem::path& name) {
  OIIO::Filesystem::IOMemReader memory(bytes.data(), bytes.size());
  return decode_named(memory, name);
}

Bitmap as_texture(Bitmap bitmap) {
  for (float& value : bitmap.floats) value = std::max(0.0F, made_finite(value));
  return bitmap;
}

Image to_image(const Bitmap& bitmap) {
  Image image(bitmap.size);
  size_t i = 0;
  for (Rgba& pixel : image.pixels()) pixel = texel_at(bitmap, i++);
  return image;
}

}  // namespace lancer
