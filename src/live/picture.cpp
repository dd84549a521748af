#include "live/picture.h"

#include <tbb/parallel_for.h>

namespace lancer::live {
namespace {

/// A power for each channel of each pixel would take longer than tracing them.
constexpr int srgb_steps = 1 << 14;

const std::array<uint8_t, srgb_steps + 1>& srgb_bytes() {
  static const auto table = [] {
    std::array<uint8_t, srgb_steps + 1> bytes{};
    for (int i = 0; i <= srgb_steps; ++i)
      bytes[i] = std::lround(255 * srgb_from_linear(static_cast<float>(i) / srgb_steps));
    return bytes;
  }();
  return table;
}

/// The nearest of the steps from 0 to 1. What is not a number is black.
uint32_t step_of(float value, float steps) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative, and this vectorises.
  return static_cast<int>(std::min(std::max(0.0F, value), 1.0F) * steps + 0.5F);
}

template <class Convert>
void convert_rows(const Image& image, std::span<uint32_t> screen, Convert convert) {
  const size_t width = image.width();
  tbb::parallel_for(0, image.height(), [&](int y) {
    std::ranges::transform(image.pixels().subspan(y * width, width), &screen[y * width], convert);
  });
}

uint32_t pack(uint32_t r, uint32_t g, uint32_t b) { return 0xff000000U | r << 16U | g << 8U | b; }

}  // namespace

void to_screen(const Image& image, const ViewTransform& view, std::span<uint32_t> screen) {
  if (view.tone == Tone::linear) {
    convert_rows(image, screen, [gain = grey(view.gain)](const Rgba& pixel) {
      const Rgb color = gain * pixel.rgb;
      return pack(step_of(color.r, 255), step_of(color.g, 255), step_of(color.b, 255));
    });
    return;
  }
  const auto& bytes = srgb_bytes();
  convert_rows(image, screen, [&](const Rgba& pixel) {
    const Rgb color = toned(view, pixel.rgb);
    return pack(bytes[step_of(color.r, srgb_steps)], bytes[step_of(color.g, srgb_steps)],
                bytes[step_of(color.b, srgb_steps)]);
  });
}

}  // namespace lancer::live
