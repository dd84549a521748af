#include <fmt/format.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "commands.h"
#include "image/compare.h"
#include "image/read.h"
#include "image/write.h"

namespace lancer::cli {
namespace {

void clamp_to_white(Image& image) {
  const auto clamp = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
  for (auto& [rgb, alpha] : image.pixels()) rgb = {clamp(rgb.r), clamp(rgb.g), clamp(rgb.b)};
}

std::string color_text(Rgba pixel) {
  return fmt::format("({:.4g}, {:.4g}, {:.4g})", 255 * pixel.rgb.r, 255 * pixel.rgb.g,
                     255 * pixel.rgb.b);
}

}  // namespace

int run(const DiffCommand& command) {
  const Bitmap first = read_bitmap(command.first);
  const Bitmap second = read_bitmap(command.second);
  if (first.size != second.size) {
    throw Error(fmt::format("the sizes differ: {} is {}x{} and {} is {}x{}", command.first.string(),
                            first.size.width, first.size.height, command.second.string(),
                            second.size.width, second.size.height));
  }
  if (!command.heat_map.empty())
    require_writable_image(command.heat_map, std::array{command.first, command.second});
  Image a = to_image(first);
  Image b = to_image(second);
  // An EXR and a PNG of one render differ only where the PNG could not hold the value.
  if (first.high_range != second.high_range) clamp_to_white(first.high_range ? a : b);

  const Comparison found = compare(a, b, command.tolerance);
  fmt::print("The images {}: {} of {} pixels ({:.3f}%) differ by more than {:g} of 255.\n",
             found.agrees() ? "agree" : "differ", found.differing, found.pixels,
             100 * found.differing_share(), command.tolerance);
  fmt::print("mean error   {:.4f}\nRMS error    {:.4f}\n", found.mean, found.root_mean_square);
  if (found.worst > 0) {
    const int x = found.worst_x;
    const int y = found.worst_y;
    fmt::print("worst pixel  {},{} differs by {:.4g}: {} and {}\n", x, y, found.worst,
               color_text(a.at(x, y)), color_text(b.at(x, y)));
  }
  if (!found.agrees()) {
    if (const auto hint = explain_difference(a, b, command.tolerance))
      fmt::print("hint: {}\n", *hint);
  }
  if (!command.heat_map.empty()) {
    const InterruptsDeferred deferred;
    write_image(command.heat_map, heat_map(a, b, command.tolerance));
  }
  return found.agrees() ? exit_done : exit_failed;
}

}  // namespace lancer::cli
