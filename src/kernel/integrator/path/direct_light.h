#pragma once

#include "kernel/integrator/path/state.h"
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
  DirectLight(const PathGlobals<Observer>& globals, const BasicInteraction<Real>& surface,
              const Bsdf<Float>& bsdf, const LightSampleContext<Float>& context,
              const PathState<Float>& path, Queue& queue)
      : scene_(globals.scene),
        strategy_(globals.settings.strategy),
        surface_(surface),
        bsdf_(bsdf),
        context_(context),
        path_(path),
        queue_(queue),
        from_(surface.offset_origin(1)) {}

  void sample_all(Bool active) {
    const Emitters& emitters = scene_.emitters;
    if (emitters.every_time.empty() && scene_.sampled_environments == 0 &&
        emitters.tree.nodes.empty())
      return;
    const Vector2<Real> u = path_.sampler.template get_2d<Real>(Dimension::light);
    const LightSampler<Float> lights(scene_, from_);
    for (const uint32_t light : emitters.every_time) {
      connect(active, scene_.lights[light].is_directional ? lights.from_direction(light)
                                                          : lights.from_light(light, u));
    }
    for (const Environment& sky : scene_.environments.first(scene_.sampled_environments))
      connect(active, lights.from_environment(sky, u));
    if (!emitters.tree.nodes.empty()) connect(active, lights.from_tree(context_, u));
  }

 private:
  [[gnu::noinline, gnu::flatten]] void connect(Bool active, const LightSample<Float>& sample) {
    const auto [scattered, scattering_pdf] = bsdf_.eval(sample.wi);
    const Bool reflects = dot(sample.wi, bsdf_.at.frame.z) > 0;
    const Float weight = sampled_weight(strategy_, sample, scattering_pdf);
    const Spectrum<Float> value = (weight / sample.pdf * select(reflects, 1, square(bsdf_.eta))) *
                                  (path_.throughput * scattered * sample.radiance);
    active = active && sample.pdf > 0 && max_component(value) > 0;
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
               sample.light, sample.probed});
  }

  const Scene& scene_;
  Strategy strategy_;
  const BasicInteraction<Real>& surface_;
  const Bsdf<Float>& bsdf_;
  const LightSampleContext<Float>& context_;
  const PathState<Float>& path_;
  Queue& queue_;
  Vector3<Real> from_;
};

}  // namespace lancer::kernel
