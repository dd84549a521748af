#include "post/shadow_catcher.h"

#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "device/cpu/classic/camera_rays.h"
#include "render/pixel.h"
#include "render/probe.h"
#include "render/slice.h"

namespace lancer::post {
namespace {

using render::Pixel;
using render::Probe;
using render::ProbeHit;
using render::Setup;

/// The share of a pixel in which the camera sees past the scene.
struct Holdout {
  float to_floor = 0, to_sky = 0;

  float total() const { return to_floor + to_sky; }
  void operator+=(Holdout more) { *this = {to_floor + more.to_floor, to_sky + more.to_sky}; }
  Holdout operator/(int count) const {
    return {to_floor / static_cast<float>(count), to_sky / static_cast<float>(count)};
  }
  friend bool operator==(const Holdout&, const Holdout&) = default;
};

class ShadowCatcher {
 public:
  ShadowCatcher(const Setup& setup, const Image& image)
      : setup_(setup),
        scene_(setup_.scene()),
        image_(image),
        probes_(std::cref(setup)),
        holdouts_(image.pixels().size()) {
    if (const std::optional<HalfSpace>& ground = setup_.geometry().ground)
      open_floor_ = setup_.compiled.appearance->open_floor_color(ground->normal);
    setup_.shutter ? measure_blurred_holdouts() : measure_holdouts();
  }

  Rgba without_background(Pixel pixel) const {
    const Rgb color = image_.at(pixel.x, pixel.y).rgb;
    const Holdout holdout = holdouts_[index(pixel)];
    const float lit = holdout.to_floor > 0 ? floor_light(pixel) : 1;
    const float shadow = holdout.to_floor * shadow_alpha(pixel, lit);
    const float alpha = std::clamp(1 - holdout.total() + shadow, 0.0F, 1.0F);
    if (holdout.total() > 0.9999F) return {black, shadow};
    if (holdout.total() == 0) return {color, 1};
    if (const std::optional<Rgb> inner = color_beside(pixel))
      return {(1 - holdout.total()) / alpha * *inner, alpha};
    const Rgb behind = holdout.to_floor * lit * open_floor_ + holdout.to_sky * sky_color(pixel);
    return {(1 / alpha) * max(black, color - behind), alpha};
  }

 private:
  size_t index(Pixel pixel) const { return int64_t{pixel.y} * image_.width() + pixel.x; }

  template <class Visit>
  void for_each_neighbour(Pixel pixel, int extent, Visit visit) const {
    for (int y = std::max(0, pixel.y - extent);
         y <= std::min(pixel.y + extent, image_.height() - 1); ++y) {
      for (int x = std::max(0, pixel.x - extent);
           x <= std::min(pixel.x + extent, image_.width() - 1); ++x)
        visit(Pixel{x, y});
    }
  }

  /// In path mode a few rays first find the edges, and only those get many.
  void measure_holdouts() {
    const bool is_path = setup_.mode == scene::Mode::path;
    const auto for_each_pixel = [&](auto work) {
      tbb::parallel_for(0, image_.height(), [&](int y) {
        for (int x = 0; x < image_.width(); ++x) work(Pixel{x, y});
      });
    };
    for_each_pixel([&](Pixel pixel) {
      holdouts_[index(pixel)] =
          holdout_at(pixel, is_path ? 2 : std::min<int>(setup_.classic.samples, cpu::batch_size));
    });
    if (!is_path) return;
    const std::vector<Holdout> rough = holdouts_;
    for_each_pixel([&](Pixel pixel) {
      bool is_edge = false;
      for_each_neighbour(pixel, 2,
                         [&](Pixel near) { is_edge |= rough[index(near)] != rough[index(pixel)]; });
      if (is_edge) holdouts_[index(pixel)] = holdout_at(pixel, 64);
    });
  }

  /// With one ray in each of the slices that the picture has.
  void measure_blurred_holdouts() {
    constexpr uint32_t most_slices = 256;
    const auto count = static_cast<int>(std::min(most_slices, setup_.mode == scene::Mode::path
                                                                  ? setup_.schedule.max_samples
                                                                  : setup_.classic.samples));
    const render::Tiles tiles(image_.size());
    for (int sample = 0; sample < count; ++sample) {
      const render::Slice slice = slice_of_sample(setup_, first_sample(setup_) + sample);
      tbb::enumerable_thread_specific<Probe> probes(std::cref(slice.setup));
      tbb::parallel_for(0, tiles.count(), [&](int tile) {
        cpu::PerRay<Pixel> room;
        const std::span<const Pixel> pixels = tiles.pixels(tile, room);
        std::vector<Ray> rays(pixels.size());
        for (size_t i = 0; i < rays.size(); ++i)
          rays[i] = sample_ray(slice.setup.scene().camera, pixels[i], sample, count);
        const std::vector<Holdout> shares = holdouts_along(slice.setup, probes.local(), rays);
        for (size_t i = 0; i < rays.size(); ++i) holdouts_[index(pixels[i])] += shares[i];
      });
    }
    for (Holdout& holdout : holdouts_) holdout = holdout / count;
  }

  Ray sample_ray(const kernel::Camera& camera, Pixel pixel, int sample, int count) const {
    const bool is_classic = setup_.mode == scene::Mode::classic;
    // Fewer than all of classic mode's samples would lie in one part of the pixel.
    if (is_classic && std::cmp_equal(count, setup_.classic.samples))
      return cpu::classic_camera_ray(camera, setup_.classic,
                                     {pixel.x, pixel.y, static_cast<uint32_t>(sample)});
    const Vec2 u = lattice_point(sample, count, {0.5, 0.5});
    const kernel::PixelFilter& filter = is_classic ? setup_.classic.filter : setup_.path.filter;
    return camera_ray(camera,
                      {pixel.x + 0.5 + filter.offset(u.x), pixel.y + 0.5 + filter.offset(u.y)},
                      plastic_point(sample, {0.5, 0.5}));
  }

  /// Glass that bends light shows some other part of the background, and so covers this one.
  float passing_share(const ProbeHit& found) const {
    const kernel::Material& material = scene_.materials[found.surface.material];
    const bool is_straight = material.refraction_index == 1 && material.model == MaterialModel::lab;
    return 1 - found.alpha * (is_straight ? 1 - std::min(1.0F, average(material.transparent)) : 1);
  }

  std::vector<Holdout> holdouts_along(const Setup& setup, Probe& probe,
                                      std::span<const Ray> rays) const {
    std::vector<Holdout> shares(rays.size(), {0, 1});
    std::vector<double> ends(rays.size(), infinity);
    probe.look_along(rays, infinity, [&](size_t i, const ProbeHit& found) {
      if (found.is_opaque) ends[i] = found.distance;
      Holdout& share = shares[i];
      share = found.hit.primitive == setup.geometry().floor
                  ? Holdout{share.to_sky, 0}
                  : Holdout{0, found.is_opaque ? 0 : share.to_sky * passing_share(found)};
    });
    for (size_t i = 0; i < rays.size(); ++i) {
      if (shares[i].total() == 0) continue;
      const float clear = probe.transmittance(rays[i], ends[i]);
      shares[i] = {clear * shares[i].to_floor, clear * shares[i].to_sky};
    }
    return shares;
  }

  Holdout holdout_at(Pixel pixel, int count) {
    std::vector<Ray> rays(count);
    for (int i = 0; i < count; ++i) rays[i] = sample_ray(scene_.camera, pixel, i, count);
    Holdout sum;
    for (const Holdout share : holdouts_along(setup_, probes_.local(), rays)) sum += share;
    return sum / count;
  }

  /// A silhouette's own samples saw more or less of the background than was measured, so taking
  /// that away would leave specks. The covered pixels beside it are a better guide to its colour.
  std::optional<Rgb> color_beside(Pixel pixel) const {
    Rgb sum;
    double total = 0;
    for_each_neighbour(pixel, setup_.mode == scene::Mode::path ? 2 : 0, [&](Pixel near) {
      if (holdouts_[index(near)].total() > 0) return;
      const double weight = 1.0 / square(square(near.x - pixel.x) + square(near.y - pixel.y));
      sum += weight * image_.at(near.x, near.y).rgb;
      total += weight;
    });
    return total > 0 ? std::optional(1 / total * sum) : std::nullopt;
  }

  /// The share of its open light that the floor has. Where the model hides some of it, that is
  /// judged from the pixels around, and is never more than the pixel has room for.
  float floor_light(Pixel pixel) const {
    const auto share_at = [&](Pixel at) {
      return average(image_.at(at.x, at.y).rgb) / std::max(average(open_floor_), 1e-9F);
    };
    const Holdout holdout = holdouts_[index(pixel)];
    if (holdout.to_floor == 1) return std::min(1.0F, share_at(pixel));
    if (holdout.total() > 0.9999F) return 1;
    float sum = 0;
    float count = 0;
    bool is_in_streak = static_cast<bool>(setup_.shutter);
    for_each_neighbour(pixel, 3, [&](Pixel near) {
      if (holdouts_[index(near)].total() == 0) is_in_streak = false;
      if (holdouts_[index(near)].to_floor < 1) return;
      sum += share_at(near);
      ++count;
    });
    const Rgb color = image_.at(pixel.x, pixel.y).rgb;
    const float room = std::min({color.r, color.g, color.b}) /
                       std::max(holdout.to_floor * average(open_floor_), 1e-9F);
    // In a faint streak, a floor that was guessed too dark would leave bright specks.
    return std::min({1.0F, room, count > 0 && !is_in_streak ? sum / count : 1});
  }

  /// Pictures are laid over pages in sRGB, where a shadow needs less alpha. The faintest is dropped
  /// and the rest fades out at the border, which would otherwise show as a box.
  float shadow_alpha(Pixel pixel, float lit) const {
    constexpr float faintest = 0.015F;
    const int to_border =
        std::min({pixel.x, pixel.y, image_.width() - 1 - pixel.x, image_.height() - 1 - pixel.y});
    const float t =
        std::min(1.0F, 12 * static_cast<float>(to_border) /
                           static_cast<float>(std::min(image_.width(), image_.height())));
    return t * t * (3 - 2 * t) * std::max(0.0F, 1 - srgb_from_linear(lit) - faintest) /
           (1 - faintest);
  }

  Rgb sky_color(Pixel pixel) const {
    Rgb color = scene_.background;
    if (scene_.hides_environments) return color;
    const Vec3 direction = camera_ray(scene_.camera, {pixel.x + 0.5, pixel.y + 0.5}, {}).direction;
    for (const kernel::Environment& sky : scene_.environments) color += radiance(sky, direction);
    return color;
  }

  const Setup& setup_;
  const kernel::Scene& scene_;
  const Image& image_;
  tbb::enumerable_thread_specific<Probe> probes_;
  std::vector<Holdout> holdouts_;
  Rgb open_floor_;
};

}  // namespace

void remove_background(const Setup& setup, Image& image) {
  const ShadowCatcher catcher(setup, image);
  Image result(image.size());
  tbb::parallel_for(0, image.height(), [&](int y) {
    for (int x = 0; x < image.width(); ++x) result.at(x, y) = catcher.without_background({x, y});
  });
  image = std::move(result);
}

}  // namespace lancer::post
