#pragma once

#include "device/cpu/path/arrivals.h"
#include "device/cpu/path/bounces.h"
#include "device/cpu/path/direct_light.h"
#include "math/sobol.h"

namespace lancer::cpu {

/// Kajiya's path tracer. At each hit a path adds what the surface emits, samples the lights, and
/// goes on in one direction that the material chooses, until Russian roulette ends it.
///
/// All the paths of a batch take each step together, and the survivors close ranks.
template <class Tracer, class Observer>
class PathIntegrator {
 public:
  PathIntegrator(const Scene& scene, const PathSettings& settings, const PhotonMap& caustics,
                 Tracer& tracer, Observer& observer, PathWorkspace& work)
      : scene_(scene),
        settings_(settings),
        tracer_(tracer),
        observer_(observer),
        work_(work),
        arrivals_(scene, settings, caustics, observer, work),
        direct_(scene, settings, tracer, observer, work),
        bounces_(settings, observer, work) {}

  /// Finds the results of the workspace's first `count` samples.
  void render(int count) {
    start_at_camera(count);
    for (uint32_t step = 1; work_.rays.count > 0; ++step) {
      tracer_.intersect(work_.rays, work_.hits);
      draw_numbers(step);
      arrivals_.receive();
      direct_.shine();
      bounces_.scatter();
      close_ranks();
    }
  }

 private:
  void start_at_camera(int count) {
    StepNumbers& numbers = work_.numbers;
    work_.rays.count = count;
    for (int i = 0; i < count; ++i) {
      numbers.key[i] = static_cast<uint32_t>(pixel_key(settings_.seed, work_.samples[i]));
      numbers.reversed_index[i] = reverse_bits(work_.samples[i].index);
    }
    draw_numbers(0);  // The first pair places the sample in its pixel, and the second on the lens.
    for (int i = 0; i < count; ++i) {
      const PixelSample& sample = work_.samples[i];
      const Vec2 on_image{sample.x + 0.5 + settings_.filter.offset(numbers.light_x[i]),
                          sample.y + 0.5 + settings_.filter.offset(numbers.light_y[i])};
      work_.rays.set(i, camera_ray(scene_.camera, on_image, {numbers.bsdf_x[i], numbers.bsdf_y[i]}),
                     infinity);
    }
    PerRay<uint32_t> media;
    find_media(scene_, tracer_, work_.rays, work_.walk, media);
    for (int i = 0; i < count; ++i) {
      work_.results[i] = {};
      work_.paths[i] = {.medium = media[i],
                        .id = observer_.ray(none, RayKind::camera, work_.rays[i], white),
                        .sample = static_cast<uint16_t>(i)};
    }
  }

  void draw_numbers(uint32_t step) {
    StepNumbers& numbers = work_.numbers;
    const int count = work_.rays.count;
    const auto draw = [&](uint32_t dimension, PerRay<double> StepNumbers::* x,
                          PerRay<double> StepNumbers::* y) {
      for (int i = 0; i < count; ++i) {
        const Vec2 u = sobol_point(numbers.reversed_index[i], numbers.key[i], 3 * step + dimension);
        (numbers.*x)[i] = u.x;
        (numbers.*y)[i] = u.y;
      }
    };
    draw(0, &StepNumbers::light_x, &StepNumbers::light_y);
    draw(1, &StepNumbers::bsdf_x, &StepNumbers::bsdf_y);
    if (step > safe_bounces || scene_.has_rough_glass)
      draw(2, &StepNumbers::roulette, &StepNumbers::extra);
  }

  /// With no branch, since nothing predicts which paths have ended.
  void close_ranks() {
    PathWorkspace& work = work_;
    int kept = 0;
    for (int i = 0; i < work.rays.count; ++i) {
      const double t_max = work.rays.t_max[i];
      work.rays.set(kept, work.rays[i], t_max);
      work.paths[kept] = work.paths[i];
      work.numbers.key[kept] = work.numbers.key[i];
      work.numbers.reversed_index[kept] = work.numbers.reversed_index[i];
      kept += t_max < 0 ? 0 : 1;
    }
    work.rays.count = kept;
  }

  const Scene& scene_;
  const PathSettings& settings_;
  Tracer& tracer_;
  Observer& observer_;
  PathWorkspace& work_;
  Arrivals<Observer> arrivals_;
  DirectLight<Tracer, Observer> direct_;
  Bounces<Observer> bounces_;
};

}  // namespace lancer::cpu
