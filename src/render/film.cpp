#include "render/film.h"

namespace lancer::render {

void Film::clear(std::span<const Pixel> pixels) {
  for (const Pixel pixel : pixels) sums_[index_of(pixel, size_)] = {};
}

void Film::copy_row(int y, std::span<double> values) const {
  auto out = values.begin();
  for (const Sums& s : std::span(sums_).subspan(int64_t{y} * size_.width, size_.width)) {
    const std::array<double, values_a_pixel> all{
        s.color.x,  s.color.y,  s.color.z,  s.squares,    s.caustic,  s.caustic_squares,
        s.seen.r,   s.seen.g,   s.seen.b,   s.albedo.r,   s.albedo.g, s.albedo.b,
        s.normal.r, s.normal.g, s.normal.b, 1.0 * s.count};
    out = std::ranges::copy(all, out).out;
  }
}

void Film::add_row(int y, std::span<const double> values) {
  for (Sums& sums : std::span(sums_).subspan(int64_t{y} * size_.width, size_.width)) {
    const auto three = [&](size_t at) { return Vec3{values[at], values[at + 1], values[at + 2]}; };
    sums.color += three(0);
    sums.squares += values[3];
    sums.caustic += static_cast<float>(values[4]);
    sums.caustic_squares += static_cast<float>(values[5]);
    sums.seen += to_rgb(three(6));
    sums.albedo += to_rgb(three(9));
    sums.normal += to_rgb(three(12));
    sums.count += static_cast<uint32_t>(values[15]);
    values = values.subspan(values_a_pixel);
  }
}

Film Film::of_classic(const Image& image, uint32_t samples) {
  Film film(image.size());
  std::ranges::transform(image.pixels(), film.sums_.begin(), [&](const Rgba& pixel) {
    return Sums{.color = samples * to_vec3(pixel.rgb), .count = pixel.alpha > 0 ? samples : 0};
  });
  return film;
}

uint32_t Film::max_samples() const {
  return sums_.empty() ? 0 : std::ranges::max_element(sums_, {}, &Sums::count)->count;
}

double Film::mean_samples() const {
  double total = 0;
  for (const Sums& sums : sums_) total += sums.count;
  return total / static_cast<double>(sums_.size());
}

PixelStatistics Film::statistics_at(Pixel pixel) const {
  const Sums& sums = sums_[index_of(pixel, size_)];
  const double count = sums.count;
  return {.samples = count,
          .mean = dot(sums.color, splat(1.0 / 3)) / count,
          .mean_square = sums.squares / count,
          .seen = average(sums.seen) / count,
          .caustic_variance = sums.caustic_squares / count - square(sums.caustic / count),
          .albedo = average(sums.albedo) / count,
          .normal_length = length(to_vec3(sums.normal)) / count};
}

Rgb Film::mean_of(const Sums& sums, Channel channel) {
  const auto total = [&] {
    switch (channel) {
      case Channel::seen:
        return to_vec3(sums.seen);
      case Channel::albedo:
        return to_vec3(sums.albedo);
      case Channel::normal:
        return to_vec3(sums.normal);
      case Channel::color:
        break;
    }
    return sums.color;
  };
  return to_rgb(total() / std::max(sums.count, 1U));
}

Image Film::mean(Channel channel) const {
  Image image(size_);
  std::ranges::transform(sums_, image.pixels().begin(),
                         [&](const Sums& sums) { return Rgba{mean_of(sums, channel), 1}; });
  return image;
}

}  // namespace lancer::render
