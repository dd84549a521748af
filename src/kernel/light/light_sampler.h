#pragma once

#include "kernel/guiding/guide.h"
#include "kernel/light/emitter_sampling.h"
#include "kernel/light/environment_sampling.h"
#include "kernel/scene.h"

namespace lancer::kernel {

template <class Float>
struct LightSample {
  Vector3<RealOf<Float>> direction;
  RealOf<Float> distance = infinity;
  Vector3<Float> wi;  ///< What to shade with: for a spherical light its centre, as in classic mode.
  Spectrum<Float> radiance;
  Float pdf = 1;                   ///< Per solid angle; 0 if there is no sample.
  Mask<Float> can_be_hit = false;  ///< By a scattered ray.
  UIntOf<Float> light = none, probed = none;
  UIntOf<Float> cluster = 0U;  ///< As in `LightChoice`.
};

/// Samples each kind of light from one point.
template <class Float>
class LightSampler {
  using Real = RealOf<Float>;
  using UInt = UIntOf<Float>;
  using Bool = Mask<Float>;
  using Sample = LightSample<Float>;

 public:
  LightSampler(const Scene& scene, const Vector3<Real>& from) : scene_(scene), from_(from) {}

  /// The factor of π gives a diffuse surface the same direct light as in classic mode.
  Sample from_direction(uint32_t index) const {
    const Light& light = scene_.lights[index];
    return {.direction = cast<Real>(-light.direction),
            .wi = cast<Float>(-light.direction),
            .radiance = cast<Float>(pi * light.color),
            .light = index};
  }

  [[gnu::noinline, gnu::flatten]] Sample from_light(UInt index, Vector2<Real> u) const {
    const BasicBall<Real> ball = look_up_each(index, [&](uint32_t i) {
      return Ball{scene_.lights[i].position, scene_.lights[i].radius};
    });
    const Vector3<Real> offset = ball.center - from_;
    const Real distance = length(offset);
    const Vector3<Real> to_center = offset / distance;
    Sample result{.direction = to_center,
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

  [[gnu::noinline, gnu::flatten]] static Sample from_environment(const Environment& sky,
                                                                 const Vector2<Real>& u) {
    const auto [wi, value] =
        sample<Float>(sky, {min(Float(u.x), below_one), min(Float(u.y), below_one)});
    return {.direction = normalize(cast<Real>(wi)),
            .wi = wi,
            .radiance = value.radiance,
            .pdf = value.pdf,
            .can_be_hit = true};
  }

  /// Mostly from the directions in which the guide's `cell` has seen it, so a window needs no
  /// portal.
  [[gnu::noinline, gnu::flatten]] Sample from_guided_sky(const Guide& guide, UInt cell,
                                                         const Vector2<Real>& u,
                                                         Float& base_pdf) const {
    const Environment& sky = scene_.environments[guide.sky];
    const auto mixture = guide.sky_mixture(cell, from_);
    const auto drawn = mixture.sample({min(Float(u.x), below_one), min(Float(u.y), below_one)});
    // Guided lanes all search the same place, which stays in the cache.
    SkyPoint<Float> point = sample_image(sky, select(drawn.is_guided, {}, drawn.u));
    assign_if(drawn.is_guided, point, locate(sky, drawn.direction));
    const Vector3<Float> wi = cast<Float>(sky.frame).to_world(point.direction);
    const EnvironmentValue<Float> value = eval(sky, point);
    base_pdf = value.pdf;
    return {.direction = normalize(cast<Real>(wi)),
            .wi = wi,
            .radiance = value.radiance,
            .pdf = mixture.pdf(wi, value.pdf),
            .can_be_hit = true};
  }

  [[gnu::noinline, gnu::flatten]] Sample from_tree(const LightSampleContext<Float>& context,
                                                   Vector2<Real> u,
                                                   LearnedVisibility learned = {}) const {
    const Emitters& emitters = scene_.emitters;
    const LightChoice<Real> choice = choose_light(emitters.tree, from_, context, u.x, learned);
    const Bool is_found = choice.emitter != none;
    const BasicEmitter<Float> emitter =
        gather(emitters.all.data(), select(is_found, choice.emitter, 0U));
    u.x = choice.u;
    const EmitterSample<Real> point = sample(emitters, emitter, from_, u, is_found);
    const Bool is_probed = emitter.needs_probe != 0U || scene_.geometry.section != nullptr;
    Sample result{.direction = point.direction,
                  .distance = point.distance,
                  .wi = cast<Float>(point.direction),
                  .radiance = select(is_probed, grey<Float>(1),
                                     select(point.cosine > 0, emitter.front, emitter.back)),
                  .pdf = Float(point.pdf * choice.pmf),
                  .can_be_hit = emitter.is_unseen == 0U,
                  .probed = select(is_probed, choice.emitter, none),
                  .cluster = choice.cluster};
    const Bool is_light = is_found && emitter.kind == EmitterKind::light;
    if (!any(is_light)) return result;
    const Sample lab = from_light(select(is_light, emitter.index, 0U), u);
    return {select(is_light, lab.direction, result.direction),
            select(is_light, lab.distance, result.distance),
            select(is_light, lab.wi, result.wi),
            select(is_light, lab.radiance, result.radiance),
            select(is_light, lab.pdf * Float(choice.pmf), result.pdf),
            !is_light && result.can_be_hit,
            select(is_light, lab.light, none),
            select(is_light, none, result.probed),
            choice.cluster};
  }

 private:
  static constexpr float below_one = 1 - 0x1p-24F;

  const Scene& scene_;
  const Vector3<Real>& from_;
};

}  // namespace lancer::kernel
