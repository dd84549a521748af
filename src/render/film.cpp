#include "render/film.h"

namespace lancer::render {
namespace {

/// The noise of photons is shared by a pass's samples and by neighbouring pixels. It is larger than
/// their variance suggests, and comes as blotches that the denoiser takes for detail.
constexpr double blotchiness = 100;

}  // namespace

double Film::noise(std::span<const Pixel> pixels, double gain) const {
  double total = 0;
  for (const Pixel pixel : pixels) {
    const Sums& sums = sums_[int64_t{pixel.y} * size_.width + pixel.x];
    const double count = sums.count;
    const double mean = dot(sums.color, splat(1.0 / 3)) / count;
    const double variance =
        sums.squares / count - square(mean) +
        blotchiness * (sums.caustic_squares / count - square(sums.caustic / count));
    const double error = std::sqrt(std::max(0.0, variance) / (count - 1));
    if (gain * (mean - 3 * error) > 4) continue;  // Surely white, with any view transform.
    // The slope of the sRGB curve, which is about that of a square root.
    const double slope = 0.45 / std::sqrt(gain * mean + 0.002);
    total += square(255 * slope * gain * error);
  }
  return std::sqrt(total / static_cast<double>(pixels.size()));
}

Image Film::mean(Channel channel) const {
  Image image(size_);
  for (size_t i = 0; i < sums_.size(); ++i) {
    const Sums& sums = sums_[i];
    const std::array totals{sums.color, to_vec3(sums.seen), to_vec3(sums.albedo),
                            to_vec3(sums.normal)};
    image.pixels()[i] = {to_rgb(totals[static_cast<size_t>(channel)] / std::max(sums.count, 1U)),
                         1};
  }
  return image;
}

}  // namespace lancer::render
