#pragma once

#include "device/cpu/classic/shadow_tracing.h"
#include "kernel/light/light_sampler.h"
#include "kernel/medium/distance_sampling.h"

namespace lancer::cpu {

/// What a stretch of a medium sends along a ray in classic mode: ambient light, and the light of
/// each lamp after one turn. `shift` is a random number.
template <class Tracer>
Rgb single_scattering(const Scene& scene, const ClassicSettings& settings, Tracer& tracer,
                      ClassicWorkspace& work, const Stretch<double>& stretch, uint32_t inside,
                      float shift) {
  constexpr int steps = 32;
  Rgb ambient = scene.ambient;
  for (const Environment& sky : scene.environments)
    ambient +=
        0.5F * (white_surface_color(sky, sky.frame.z) + white_surface_color(sky, -sky.frame.z));
  // Steps crowd where little has been lost, and leave the transmittance at each.
  const FadingDistances<float> fading({0, stretch.length}, stretch.typical_extinction());
  std::array<float, steps + 1> ends{};
  std::array<Rgb, steps + 1> left{white};
  std::array<Rgb, steps> extinctions;
  Rgb color;
  for (int i = 0; i < steps; ++i) {
    ends[i + 1] = fading.sample(static_cast<float>(i + 1) / steps);
    const Coefficients<float> here = stretch.coefficients(0.5F * (ends[i] + ends[i + 1]), true);
    const Rgb sigma = extinctions[i] = max(here.extinction, grey(1e-30F));
    left[i + 1] = left[i] * beer_lambert(here.extinction, ends[i + 1] - ends[i]);
    color += (left[i] - left[i + 1]) * here.scattering *
             Rgb{1 / sigma.r, 1 / sigma.g, 1 / sigma.b} * ambient;
  }

  const int count = std::max(2, steps / static_cast<int>(std::sqrt(settings.samples)));
  for (uint32_t index = 0; index < scene.lights.size() && stretch.can_scatter; ++index) {
    const Light& light = scene.lights[index];
    std::array<Rgb, steps> values;
    RayBatch& rays = work.shadows.rays;
    rays.count = 0;
    for (int i = 0; i < count; ++i) {
      // Every other point is shifted the other way, so that their errors cancel.
      const float within = i % 2 == 0 ? shift : 0.999F - shift;
      const auto [t, pdf] = sample_distance(
          stretch, light, (static_cast<float>(i) + within) / static_cast<float>(count));
      if (!(pdf > 0)) continue;
      const Vec3 point = stretch.at(t);
      const LightSampler<float> lights(scene, point);
      const LightSample<float> sample =
          light.is_directional ? lights.from_direction(index)
                               : lights.from_light(index, plastic_point(i, {shift, shift}));
      const Coefficients<float> here = stretch.coefficients(t, true);
      const auto step = std::upper_bound(ends.begin() + 1, ends.end() - 1, t) - ends.begin() - 1;
      const int ray = rays.add({point, sample.direction},
                               shadow_t_max(sample.distance, point_ray_offset(point, 0)));
      work.shadows.medium[ray] = inside;
      values[ray] = here.phase().eval(narrow(stretch.ray.direction), sample.wi) /
                    (pdf * static_cast<float>(count)) * left[step] *
                    beer_lambert(extinctions[step], t - ends[step]) * here.scattering *
                    sample.radiance;
    }
    trace_classic_shadows(scene, settings, tracer, work);
    for (int i = 0; i < rays.count; ++i) color += values[i] * work.shadows.transmitted[i];
  }
  return color;
}

}  // namespace lancer::cpu
