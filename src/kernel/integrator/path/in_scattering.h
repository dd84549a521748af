#pragma once

#include "kernel/integrator/path/state.h"
#include "kernel/light/light_sampler.h"
#include "kernel/light/shadow_ray.h"
#include "kernel/medium/distance_sampling.h"

namespace lancer::kernel {

/// Next-event estimation along a stretch, whether or not the path scatters there. It samples the
/// lights that `DirectLight` does, each from a point of its own.
template <class Float, class Observer, class Queue>
class InScattering {
  using Real = RealOf<Float>;
  using Bool = Mask<Float>;

 public:
  InScattering(const PathGlobals<Observer>& globals, const Stretch<Real>& stretch,
               const FreeFlight<Float>& flight, const PathState<Float>& path, Queue& queue)
      : scene_(globals.scene),
        settings_(globals.settings),
        stretch_(stretch),
        flight_(flight),
        path_(path),
        queue_(queue) {}

  [[gnu::noinline, gnu::flatten]] void sample_all(Bool active, const Vector2<Float>& along) {
    const Emitters& emitters = scene_.emitters;
    const Vector2<Real> u = path_.sampler.template get_2d<Real>(Dimension::light);
    for (const uint32_t index : emitters.every_time) {
      const Light& light = scene_.lights[index];
      const Float reach =
          light.is_directional ? stretch_.length : reach_to(cast<Real>(light.position));
      const Vertex at = vertex(active, sample_distance(stretch_, light, along.x), reach);
      if (!any(at.is_lit)) continue;
      const LightSampler<Float> lights(scene_, at.position);
      connect(at,
              light.is_directional ? lights.from_direction(index) : lights.from_light(index, u));
    }
    const Interval<Float> whole{0, stretch_.length};
    const FadingDistances<Float> fading(whole, stretch_.typical_extinction());
    if (scene_.sampled_environments > 0) {
      const Float t = fading.sample(along.x);
      const Vertex at = vertex(active, {t, fading.pdf(t)}, stretch_.length);
      for (const Environment& sky : scene_.environments.first(scene_.sampled_environments))
        connect(at, LightSampler<Float>::from_environment(sky, u));
    }
    if (emitters.tree.nodes.empty()) return;
    // A first sample only tells where to look from. The second is then as from any other point,
    // so a scattered ray that finds the same emitter can be weighed against it.
    const Vector3<Real> middle = stretch_.at(fading.sample(along.y));
    const LightSample<Float> pilot = LightSampler<Float>(scene_, middle).from_tree({}, {u.y, u.x});
    const Vector3<Real> target =
        select(pilot.pdf > 0, middle + pilot.distance * pilot.direction, middle);
    const Vertex at =
        vertex(active, sample_towards(stretch_, whole, target, along.x),
               select(stretch_.length < infinity, stretch_.length, 1 / stretch_.majorant));
    if (any(at.is_lit)) connect(at, LightSampler<Float>(scene_, at.position).from_tree({}, u));
  }

 private:
  struct Vertex {
    Vector3<Real> position;
    Spectrum<Float> weight;
    HenyeyGreenstein<Float> phase;
    Bool is_lit;
  };

  Float reach_to(Vector3<Real> point) const {
    return min(stretch_.length, Float(length(point - stretch_.ray.origin)));
  }

  /// In a dense, uneven medium only free flight knows where the matter is. `reach` is how much of
  /// the stretch counts in judging that.
  [[gnu::noinline, gnu::flatten]] Vertex vertex(Bool active, const DistanceSample<Float>& chosen,
                                                const Float& reach) {
    constexpr float dense = 4;
    const Bool follows_flight = stretch_.is_uneven && stretch_.majorant * reach > dense;
    const Bool is_chosen = active && !follows_flight && chosen.pdf > 0;
    const Coefficients<Float> here = stretch_.coefficients(chosen.t, is_chosen);
    const Spectrum<Float> weight =
        (1 / chosen.pdf) * here.scattering * stretch_.transmittance(chosen.t, is_chosen);
    const Bool is_lit = is_chosen || (active && follows_flight && flight_.scatters);
    return {stretch_.at(select(is_lit, select(is_chosen, chosen.t, flight_.t), 0)),
            select(is_chosen, weight, flight_.weight),
            {select(is_chosen, here.phase().asymmetry, flight_.phase.asymmetry)},
            is_lit};
  }

  [[gnu::noinline, gnu::flatten]] void connect(const Vertex& at, const LightSample<Float>& sample) {
    const Float phase = at.phase.eval(cast<Float>(stretch_.ray.direction), sample.wi);
    const Spectrum<Float> value =
        (phase * sampled_weight(settings_.strategy, sample, phase) / sample.pdf) *
        (path_.throughput * at.weight * sample.radiance);
    const Bool adds = at.is_lit && sample.pdf > 0 && max_component(value) > 0;
    if (!any(adds)) return;
    queue_(adds, ShadowRay<Real>{{at.position, sample.direction},
                                 shadow_t_max(sample.distance, point_ray_offset(at.position, 0)),
                                 sample.distance,
                                 value,
                                 path_.medium,
                                 sample.light,
                                 sample.probed,
                                 spare_bounces(settings_, path_)});
  }

  const Scene& scene_;
  const PathSettings& settings_;
  const Stretch<Real>& stretch_;
  const FreeFlight<Float>& flight_;
  const PathState<Float>& path_;
  Queue& queue_;
};

}  // namespace lancer::kernel
