#pragma once

#include "kernel/integrator/path/shading_point.h"
#include "kernel/light/shadow_ray.h"

namespace lancer::kernel {

/// Next-event estimation. A hit takes one sample from each of the lights that are sampled every
/// time, one from each environment and one from the light tree. Each is given to
/// `queue(lanes that need it, shadow ray)`.
template <class Float, class Observer, class Queue>
class DirectLight {
  using Real = RealOf<Float>;
  using Bool = Mask<Float>;

 public:
  DirectLight(const PathGlobals<Observer>& globals, ShadingPoint<Float>& point,
              const PathState<Float>& path, Queue& queue)
      : globals_(globals),
        point_(point),
        surface_(point.surface),
        bsdf_(point.bsdf),
        path_(path),
        queue_(queue),
        from_(surface_.offset_origin(1)) {}

  void sample_all(Bool active) {
    const Scene& scene = globals_.scene;
    const Emitters& emitters = scene.emitters;
    if (emitters.every_time.empty() && scene.sampled_environments == 0 &&
        emitters.tree.nodes.empty())
      return;
    const Guide& guide = globals_.guide;
    const Vector2<Real> u = path_.sampler.template get_2d<Real>(Dimension::light);
    const LightSampler<Float> lights(scene, from_);
    for (const uint32_t light : emitters.every_time) {
      connect({active}, scene.lights[light].is_directional ? lights.from_direction(light)
                                                           : lights.from_light(light, u));
    }
    for (uint32_t i = 0; i < scene.sampled_environments; ++i) {
      if (i != guide.sky) {
        connect({active}, lights.from_environment(scene.environments[i], u));
      } else if (const Draw draw = roulette(active, RaySlot::sky, point_.guidance.sky_chance(), u);
                 any(draw.is_taken)) {
        sample_sky(lights, draw);
      }
    }
    if (emitters.tree.nodes.empty()) return;
    const Draw draw = roulette(active, RaySlot::tree, point_.guidance.tree_chance(), u);
    if (!any(draw.is_taken)) return;
    const LightSample<Float> sample =
        lights.from_tree(point_.context, draw.u, guide.light_visibility);
    point_.vertex.light_cluster = sample.cluster;
    connect(draw, sample);
  }

 private:
  struct Draw {
    Bool is_taken;
    uint32_t slot = RaySlot::other_lights;
    Float chance = 1;
    Vector2<Real> u;
  };

  /// u.x decides, and is then stretched to [0, 1) again.
  static Draw roulette(Bool active, uint32_t slot, Float chance, Vector2<Real> u) {
    if (all(chance == 1)) return {active, slot, chance, u};
    const Bool survives = u.x < Real(chance);
    return {active && survives, slot, chance, {select(survives, u.x / Real(chance), u.x), u.y}};
  }

  void sample_sky(const LightSampler<Float>& lights, const Draw& draw) {
    const Guide& guide = globals_.guide;
    DrawnDirection<Float>& drawn = point_.vertex.sky;
    const bool has_lobes = !guide.sky_lobes.empty();
    const LightSample<Float> sample =
        has_lobes ? lights.from_guided_sky(guide, point_.context.cell, draw.u, drawn.base_pdf)
                  : lights.from_environment(globals_.scene.environments[guide.sky], draw.u);
    drawn = {sample.wi, has_lobes ? drawn.base_pdf : sample.pdf, sample.pdf};
    connect(draw, sample);
  }

  [[gnu::noinline, gnu::flatten]] void connect(const Draw& draw, const LightSample<Float>& sample) {
    point_.vertex.chance[draw.slot] = select(draw.is_taken, draw.chance, 0);
    const auto [scattered, scattering_pdf] = bsdf_.eval(sample.wi);
    const Bool reflects = dot(sample.wi, bsdf_.at.frame.z) > 0;
    const Float weight =
        point_.share * sampled_weight(globals_.settings.strategy, sample, scattering_pdf);
    const Spectrum<Float> value =
        (weight / (sample.pdf * draw.chance) * select(reflects, 1, square(bsdf_.eta))) *
        (path_.throughput * scattered * sample.radiance);
    const Bool active = draw.is_taken && sample.pdf > 0 && max_component(value) > 0;
    if (!any(active)) return;

    const Real lift = lift_share(surface_.geometric_normal, sample.direction);
    Ray3<Real> ray{select(reflects, from_ + lift * surface_.lift, surface_.offset_origin(-1)),
                   sample.direction};
    Real distance = sample.distance;
    const Bool has_moved = !reflects || lift * length_squared(surface_.lift) > 0;
    if (const Bool aims_again = active && has_moved && distance > 0 && distance < infinity;
        any(aims_again)) {
      const Vector3<Real> offset = from_ - ray.origin + distance * ray.direction;
      ray.direction = select(aims_again, normalize_or(offset, ray.direction), ray.direction);
      distance = select(aims_again, length(offset), distance);
    }
    queue_(active,
           ShadowRay<Real>{
               ray, shadow_t_max(distance, surface_.ray_offset), distance, value,
               select(!reflects && surface_.bounds_medium, surface_.medium_after, path_.medium),
               sample.light, sample.probed, spare_bounces(globals_.settings, path_), draw.slot});
  }

  const PathGlobals<Observer>& globals_;
  ShadingPoint<Float>& point_;
  const BasicInteraction<Real>& surface_;
  const Bsdf<Float>& bsdf_;
  const PathState<Float>& path_;
  Queue& queue_;
  Vector3<Real> from_;
};

}  // namespace lancer::kernel
