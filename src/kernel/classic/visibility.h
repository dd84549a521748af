#pragma once

#include "kernel/classic/settings.h"
#include "kernel/classic/workspace.h"

namespace lancer::kernel {

/// Casts the shadow rays of one light for the waiting terms, and adds up what gets through.
template <class Tracer, class Observer>
class Visibility {
 public:
  Visibility(const Scene& scene, const ClassicSettings& settings, Tracer& tracer,
             Observer& observer, ClassicWorkspace& work, uint32_t light)
      : scene_(scene),
        settings_(settings),
        tracer_(tracer),
        observer_(observer),
        work_(work),
        light_index_(light),
        light_(scene.lights[light]) {}

  void measure(int term_count) {
    const uint32_t asked =
        settings_.shadow_samples > 0 ? settings_.shadow_samples : light_.shadow_samples;
    if (light_.radius == 0) {
      for (int i = 0; i < term_count; ++i) cast_to_center(i);
    } else if (asked > 0) {
      for (int i = 0; i < term_count; ++i) cast_to_sphere(i, asked, 0);
    } else {
      measure_adaptively(term_count);
    }
    flush();
  }

 private:
  /// Most points see all of a light or none of it, and a few probes show that. Those at the rim
  /// catch the faint edge of a penumbra. The counts are shared among a pixel's samples.
  void measure_adaptively(int term_count) {
    const uint32_t probes = std::max(8U, 24 / settings_.samples);
    const uint32_t thorough = std::max(32U, 320 / settings_.samples);
    for (int i = 0; i < term_count; ++i) cast_to_sphere(i, probes, probes / 2);
    flush();
    for (int i = 0; i < term_count; ++i) {
      LightTerm& term = work_.terms[i];
      if (term.most - term.least < 0.002F) continue;
      term.transmitted = black;
      term.rays = 0;
      cast_to_sphere(i, thorough, 0);
    }
  }

  void cast_to_center(int i) {
    const LightTerm& term = work_.terms[i];
    const Shade& shade = work_.shades[term.shade];
    const Vec3 origin = shadow_origin(shade.surface, shade.lit_normal, term.to_light);
    const bool moved = shade.surface.lift != Vec3{} && !light_.is_directional;
    const double distance = moved ? length(light_.position - origin) : term.distance;
    cast(i, {origin, moved ? (light_.position - origin) / distance : term.to_light}, distance);
  }

  void cast_to_sphere(int i, uint32_t across, uint32_t on_rim) {
    LightTerm& term = work_.terms[i];
    const Shade& shade = work_.shades[term.shade];
    const Vec3 origin = shadow_origin(shade.surface, shade.lit_normal, term.to_light);
    if (length(light_.position - origin) <= light_.radius) return;  // Nothing can be in between.
    const SphereCone cone(light_.position - origin, light_.radius);
    const PixelSample& sample = work_.samples[shade.branch.sample];
    const uint64_t route = uint64_t{shade.branch.route} << 32U | sample.index;
    const Vec2 shift = uniform_point(hash(hash(pixel_key(settings_.seed, sample), route),
                                          uint64_t{light_index_} << 32U | across));
    for (uint32_t k = 0; k < across + on_rim; ++k) {
      const Vec2 u =
          k < across ? lattice_point(k, across, shift) : Vec2{1, (k - across + shift.y) / on_rim};
      const auto [direction, distance] = cone.sample(u);
      cast(i, {origin, direction}, distance);
    }
  }

  void cast(int term, const Ray& ray, double distance) {
    ShadowBatch& shadows = work_.shadows;
    const Shade& shade = work_.shades[work_.terms[term].shade];
    const int i = shadows.rays.add(ray, shadow_reach(distance, shade.surface));
    shadows.medium[i] = shade.branch.medium;
    work_.shadow_terms[i] = term;
    if (shadows.rays.is_full()) flush();
  }

  void flush() {
    ShadowBatch& shadows = work_.shadows;
    if (shadows.rays.count == 0) return;
    trace_shadows(scene_, tracer_, shadows, work_.walk, settings_.shows(Shading::mirrors));
    for (int i = 0; i < shadows.rays.count; ++i) {
      LightTerm& term = work_.terms[work_.shadow_terms[i]];
      const Rgb transmitted = shadows.transmitted[i];
      term.transmitted += transmitted;
      ++term.rays;
      term.least = std::min(term.least, average(transmitted));
      term.most = std::max(term.most, average(transmitted));
      observer_.shadow(work_.shades[term.shade].branch.id, light_index_, shadows.rays[i],
                       term.distance, transmitted);
    }
    shadows.rays.count = 0;
  }

  const Scene& scene_;
  const ClassicSettings& settings_;
  Tracer& tracer_;
  Observer& observer_;
  ClassicWorkspace& work_;
  uint32_t light_index_;
  const Light& light_;
};

}  // namespace lancer::kernel
