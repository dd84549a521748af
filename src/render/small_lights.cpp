#include "render/small_lights.h"

#include <bit>
#include <numeric>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "device/cpu/tracer.h"
#include "kernel/bsdf/make_bsdf.h"
#include "render/light_points.h"
#include "render/shown_noise.h"
#include "render/tiles.h"

namespace lancer::render {
namespace {

/// Ordinary samples find a light that fills this much of a beam.
constexpr double obvious_coverage = 0.25;
/// Stratified samples that hit a light this often give its brightness within about a tenth.
constexpr double hits_wanted = 16;
constexpr uint32_t most_samples = 1 << 16;
/// Three levels of 255, on black.
constexpr double faintest_shown = 1e-3;

/// Finds how much light each pixel's beam holds, for one thread.
class BeamTracer {
 public:
  BeamTracer(const Setup& setup, const LightPoints& emitters, const LightPoints& suns,
             std::span<Moments> moments)
      : setup_(setup),
        scene_(setup.scene()),
        emitters_(emitters),
        suns_(suns),
        moments_(moments),
        tracer_(setup.accelerator(), scene_) {}

  void trace(std::span<const Pixel> tile) {
    kernel::Camera pinhole = scene_.camera;
    const double lens = std::exchange(pinhole.lens_radius, 0);
    const double spread = pinhole.is_orthographic ? 0 : pinhole.pixel_size;
    const Beam from_camera{.width = pinhole.pixel_size - spread,
                           .spread = spread,
                           .blur = lens,
                           .blur_spread = lens > 0 ? -lens / pinhole.focus_distance : 0};
    Bundle beams;
    for (const Pixel pixel : tile) {
      const int slot = pixel.y % Tiles::side * Tiles::side + pixel.x % Tiles::side;
      const Ray ray = camera_ray(pinhole, {pixel.x + 0.5, pixel.y + 0.5}, {});
      beams[slot] = continued(from_camera, distance_to_near_plane(pinhole, ray.direction), ray, 1);
      moments_of_slot_[slot] = &moments_[index_of(pixel, setup_.size())];
    }
    follow(beams, 0);
  }

 private:
  /// The beams of a tile's pixels that have gone the same way, in rows.
  using Bundle = cpu::PerRay<std::optional<Beam>>;
  static constexpr int max_surfaces = 5;
  static constexpr double faintest_branch = 0.01;

  static Beam continued(Beam beam, double distance, const Ray& onward, double share) {
    beam.ray = onward;
    beam.width += beam.spread * distance;
    beam.blur += beam.blur_spread * distance;
    beam.weight *= share;
    return beam;
  }

  /// A curved mirror or a lens fans the beams out, as neighbouring pixels show.
  static void widen(Bundle& beams) {
    for (unsigned slot = 0; slot < beams.size(); ++slot) {
      std::optional<Beam>& beam = beams[slot];
      for (const unsigned step : {1U, unsigned{Tiles::side}}) {
        if (const std::optional<Beam>& other = beams[slot ^ step]; beam && other)
          beam->spread = std::max(beam->spread, length(beam->ray.direction - other->ray.direction));
      }
    }
  }

  void follow(const Bundle& beams, int surfaces) {
    cpu::PerRay<std::pair<size_t, const Beam*>> sources;
    rays_.count = 0;
    for (size_t slot = 0; slot < beams.size(); ++slot) {
      if (const std::optional<Beam>& beam = beams[slot])
        sources[rays_.add(beam->ray)] = {slot, &*beam};
    }
    if (rays_.count == 0) return;
    tracer_.intersect(rays_, hits_);
    std::vector<Bundle> branches(2);
    for (int i = 0; i < rays_.count; ++i) {
      const auto [slot, beam] = sources[i];
      Moments& moments = *moments_of_slot_[slot];
      if (hits_[i].primitive == kernel::none) {
        emitters_.gather(*beam, infinity, moments);
        if (surfaces > 0 || !scene_.hides_environments) gather_suns(*beam, moments);
        continue;
      }
      // A light that is set in a slanting surface may be a little beyond where the axis meets that.
      const double distance = rays_.t_max[i];
      emitters_.gather(*beam, distance + 3 * beam->radius_at(distance), moments);
      if (surfaces < max_surfaces)
        branch(*beam, distance, hits_[i], branches[0][slot], branches[1][slot]);
    }
    for (Bundle& onward : branches) {
      widen(onward);
      follow(onward, surfaces + 1);
    }
  }

  void gather_suns(const Beam& beam, Moments& moments) const {
    const Beam directions{.ray = {{}, beam.ray.direction},
                          .spread = beam.spread,
                          .blur_spread = beam.blur_spread,
                          .weight = beam.weight};
    suns_.gather(directions, infinity, moments);
  }

  void branch(const Beam& beam, double distance, const kernel::Hit& hit,
              std::optional<Beam>& reflected, std::optional<Beam>& transmitted) const {
    const kernel::SurfaceInteraction surface =
        compute_interaction(scene_, beam.ray, distance, hit, kernel::Detail::textured);
    const kernel::Bsdf<float> bsdf = make_bsdf(
        scene_, bsdf_inputs(scene_, surface, surface.material), surface, beam.ray.direction, 0.0F);
    const auto go_on = [&](float share, float lobe) -> std::optional<Beam> {
      if (beam.weight * share < faintest_branch) return std::nullopt;
      const Ray onward = spawn_ray(surface, beam.ray.direction, bsdf.sample_delta(lobe));
      return continued(beam, distance, onward, share);
    };
    // Of the delta lobes, those that reflect come first and those that transmit last.
    reflected = go_on(max_component(bsdf.mirrored) + bsdf.coat_mirrored, 0);
    transmitted = go_on(max_component(bsdf.refracted + bsdf.passed), 1);
  }

  const Setup& setup_;
  const kernel::Scene& scene_;
  const LightPoints& emitters_;
  const LightPoints& suns_;
  std::span<Moments> moments_;
  cpu::Tracer tracer_;
  cpu::RayBatch rays_;
  cpu::Tracer::Hits hits_;
  cpu::PerRay<Moments*> moments_of_slot_{};
};

/// Enough to be about right, or else for the error not to show.
double samples_to_find(const Moments& light, const Setup& setup) {
  const double gain = setup.view_transform.gain;
  const bool is_elusive = gain * light.mean > faintest_shown && light.coverage() < obvious_coverage;
  if (!is_elusive) return 0;
  const double noise = levels_of(gain * std::sqrt(light.mean_square), gain * light.mean);
  return std::min(hits_wanted / light.coverage(), square(noise / setup.schedule.noise));
}

/// An eighth of what the render may take anyway. In a small picture, lights need no fewer samples.
double budget_of(const Setup& setup) {
  const double usual = setup.schedule.max_samples;
  return std::max(usual * static_cast<double>(setup.size().area()) / 8,
                  std::min(usual * 16'384, 4e6));
}

/// Lowers the largest counts until all fit.
void keep_within(double budget, std::vector<uint32_t>& samples) {
  uint32_t most = most_samples;
  const auto total = [&] {
    return std::transform_reduce(samples.begin(), samples.end(), 0.0, std::plus(),
                                 [&](uint32_t count) -> double { return std::min(count, most); });
  };
  while (total() > budget) most /= 2;
  for (uint32_t& count : samples) count = std::min(count, most);
}

}  // namespace

std::vector<uint32_t> samples_for_small_lights(const Setup& setup) {
  const ImageSize size = setup.size();
  std::vector<uint32_t> samples(size.area());
  const LightPoints emitters = LightPoints::on_emitters(setup);
  const LightPoints suns = LightPoints::in_sky(setup.scene());
  if (emitters.empty() && suns.empty()) return samples;

  const Tiles tiles(size);
  std::vector<Moments> moments(size.area());
  tbb::enumerable_thread_specific<BeamTracer> tracers(std::cref(setup), std::cref(emitters),
                                                      std::cref(suns), std::span(moments));
  tbb::parallel_for(0, tiles.count(), [&](int tile) {
    cpu::PerRay<Pixel> room;
    tracers.local().trace(tiles.pixels(tile, room));
  });

  const auto moments_at = [&](Pixel pixel) { return moments[index_of(pixel, size)]; };
  for (int64_t i = 0; i < size.area(); ++i) {
    if (samples_to_find(moments[i], setup) == 0) continue;
    // The rim of a large light also fills little of a pixel, but it is beside those that it fills.
    const Pixel pixel{static_cast<int>(i % size.width), static_cast<int>(i / size.width)};
    Moments brightest;
    for_each_pixel_near(pixel, 1, size, [&](Pixel other) {
      brightest = std::ranges::max(brightest, moments_at(other), {}, &Moments::mean);
    });
    const auto wanted =
        static_cast<uint32_t>(std::min<double>(samples_to_find(brightest, setup), most_samples));
    if (wanted == 0) continue;
    // The pixel filter spreads a light farther than a beam is wide.
    for_each_pixel_near(pixel, 1, size, [&](Pixel other) {
      uint32_t& count = samples[index_of(other, size)];
      count = std::max(count, std::bit_ceil(wanted));
    });
  }
  keep_within(budget_of(setup), samples);
  return samples;
}

}  // namespace lancer::render
