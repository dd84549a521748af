#pragma once

#include "kernel/integrator/path/state.h"
#include "kernel/light/emitter_sampling.h"
#include "kernel/light/environment_sampling.h"
#include "kernel/light/shadow_ray.h"

namespace lancer::kernel {

/// Next-event estimation. A hit takes one sample from each of the lights that are sampled every
/// time, one from each environment and one from the light tree. Each is given to
/// `queue(lanes that need it, shadow ray)`.
template <class Float, class Observer, class Queue>
class DirectLight {
  using Real = RealOf<Float>;
  using UInt = UIntOf<Float>;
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
    for (const uint32_t light : emitters.every_time) {
      connect(active,
              scene_.lights[light].is_directional ? from_direction(light) : from_light(light, u));
    }
    for (const Environment& sky : scene_.environments.first(scene_.sampled_environments))
      connect(active, from_environment(sky, u));
    if (!emitters.tree.nodes.empty()) connect(active, from_tree(u));
  }

 private:
  struct LightSample {
    Vector3<Real> direction;
    Real distance = infinity;
    Vector3<Float>
        wi;  ///< What to shade with: for a spherical light its centre, as in classic mode.
    Spectrum<Float> radiance;
    Float pdf = 1;            ///< Per solid angle; 0 if there is no sample.
    Bool can_be_hit = false;  ///< By a scattered ray.
    UInt light = none, probed = none;
  };

  /// The factor of π gives a diffuse surface the same direct light as in classic mode.
  LightSample from_direction(uint32_t index) const {
    const Light& light = scene_.lights[index];
    return {.direction = cast<Real>(-light.direction),
            .wi = cast<Float>(-light.direction),
            .radiance = cast<Float>(pi * light.color),
            .light = index};
  }

  [[gnu::noinline, gnu::flatten]] LightSample from_light(UInt index, Vector2<Real> u) const {
    const BasicBall<Real> ball = look_up_each(index, [&](uint32_t i) {
      return Ball{scene_.lights[i].position, scene_.lights[i].radius};
    });
    const Vector3<Real> offset = ball.center - from_;
    const Real distance = length(offset);
    const Vector3<Real> to_center = offset / distance;
    LightSample result{.direction = to_center,
                       .distance = select(distance > ball.radius, distance, 0),
                       .wi = cast<Float>(to_center),
                       .pdf = select(distance > 0, Float(1), 0),
                       .light = index};
    for_each_distinct(index, true, [&](uint32_t i, Bool has_it) {
      const Light& light = scene_.lights[i];
      const Float strength = attenuation(light, Float(distance)) *
                             (light.is_spot ? spot_factor(light, -to_center) : Float(1));
      result.radiance = select(has_it, strength * cast<Float>(pi * light.color), result.radiance);
    });
    if (const Bool has_size = ball.radius > 0 && distance > ball.radius; any(has_size)) {
      const auto point = SphereCone(offset, ball.radius).sample(u);
      result.direction = select(has_size, point.direction, result.direction);
      result.distance = select(has_size, point.distance, result.distance);
    }
    return result;
  }

  [[gnu::noinline, gnu::flatten]] static LightSample from_environment(const Environment& sky,
                                                                      const Vector2<Real>& u) {
    constexpr float below_one = 1 - 0x1p-24F;
    const auto [wi, value] =
        sample<Float>(sky, {min(Float(u.x), below_one), min(Float(u.y), below_one)});
    return {.direction = normalize(cast<Real>(wi)),
            .wi = wi,
            .radiance = value.radiance,
            .pdf = value.pdf,
            .can_be_hit = true};
  }

  [[gnu::noinline, gnu::flatten]] LightSample from_tree(Vector2<Real> u) const {
    const Emitters& emitters = scene_.emitters;
    const LightChoice<Real> choice = choose_light(emitters.tree, from_, context_, u.x);
    const Bool is_found = choice.emitter != none;
    const BasicEmitter<Float> emitter =
        gather(emitters.all.data(), select(is_found, choice.emitter, 0U));
    u.x = choice.u;
    const EmitterSample<Real> point = sample(emitters, emitter, from_, u, is_found);
    const Bool is_probed = emitter.needs_probe != 0U || scene_.geometry.section != nullptr;
    LightSample result{.direction = point.direction,
                       .distance = point.distance,
                       .wi = cast<Float>(point.direction),
                       .radiance = select(is_probed, grey<Float>(1),
                                          select(point.cosine > 0, emitter.front, emitter.back)),
                       .pdf = Float(point.pdf * choice.pmf),
                       .can_be_hit = emitter.is_unseen == 0U,
                       .probed = select(is_probed, choice.emitter, none)};
    const Bool is_light = is_found && emitter.kind == EmitterKind::light;
    if (!any(is_light)) return result;
    const LightSample lab = from_light(select(is_light, emitter.index, 0U), u);
    return {select(is_light, lab.direction, result.direction),
            select(is_light, lab.distance, result.distance),
            select(is_light, lab.wi, result.wi),
            select(is_light, lab.radiance, result.radiance),
            select(is_light, lab.pdf * Float(choice.pmf), result.pdf),
            !is_light && result.can_be_hit,
            select(is_light, lab.light, none),
            select(is_light, none, result.probed)};
  }

  [[gnu::noinline, gnu::flatten]] void connect(Bool active, const LightSample& sample) {
    const auto [scattered, scattering_pdf] = bsdf_.eval(sample.wi);
    const Bool reflects = dot(sample.wi, bsdf_.at.frame.z) > 0;
    const Float weight = select(sample.can_be_hit && strategy_ == Strategy::both,
                                power_heuristic(sample.pdf, scattering_pdf), 1);
    const Spectrum<Float> value = (weight / sample.pdf * select(reflects, 1, square(bsdf_.eta))) *
                                  (path_.throughput * scattered * sample.radiance);
    active = active && sample.pdf > 0 && max_component(value) > 0 &&
             !(sample.can_be_hit && strategy_ == Strategy::materials);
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
