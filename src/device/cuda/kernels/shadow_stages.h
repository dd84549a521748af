#pragma once

#include "device/cuda/kernels/passages.h"
#include "device/cuda/kernels/queues.h"
#include "kernel/integrator/path/shade_shadow.h"

// Most shadow rays are either stopped or meet nothing. The first stage settles those, with the few
// registers that tracing needs, and leaves the rest to the second.

namespace lancer::cuda {

template <class Float, class Real = RealOf<Float>>
void occlude_shadow_rays(const Job& job, Extent /*extent*/) {
  const Scene& scene = job.scene;
  for_own_share(job.pool, Queue::shadows, [&](uint32_t place) {
    const ShadowRay<Real>& shadow = shadow_ray_at<Real>(job.pool, place);
    ShadowResult& result = job.pool.shadow_results[place];
    bool is_plain = scene.media.empty() && shadow.medium == none && shadow.probed == none;
    uint32_t layer = PackedBvhs::opaque;
    do {
      const Found<Real> found = trace<true>(job, shadow.ray, shadow.t_max, {layer, layer + 1});
      if (found.has_overflowed || (found.is_hit() && layer == PackedBvhs::opaque)) {
        result = {black, found.has_overflowed};
        return;
      }
      is_plain = is_plain && !found.is_hit();
    } while (is_plain && scene.has_clear_primitives && ++layer == PackedBvhs::clear);
    result = {lane(shadow.value, 0)};
    if (!is_plain) push(job.pool, Queue::open_shadows, place);
  });
}

/// What gets along a shadow ray that nothing opaque stops.
template <class Float>
class Transmission {
  using Real = RealOf<Float>;

 public:
  Transmission(const Job& job, const ShadowRay<Real>& shadow)
      : job_(job), scene_(job.scene), shadow_(shadow), medium_(shadow.medium) {}

  ShadowResult run() {
    scene_.has_clear_primitives ? cross_clear_surfaces() : cross_media(shadow_.ray, shadow_.t_max);
    Spectrum<Float> value = shadow_.value;
    if (shadow_.probed != none && !is_dark()) {
      const auto [ray, t_max] = probe_ray(shadow_.ray, shadow_.distance);
      const Found<Real> found = trace(ray, t_max, all_layers);
      value *= shade_probe(scene_, ray, found.t, found.hit, lane(shadow_.probed, 0));
    }
    return {lane(left_ * value, 0), has_overflowed_};
  }

 private:
  bool is_dark() const { return has_overflowed_ || is_black(lane(left_, 0)); }

  Found<Real> trace(const Ray3<Real>& ray, Real t_max, LayerRange layers) {
    const Found<Real> found = trace_apart(job_, ray, t_max, layers);
    has_overflowed_ |= found.has_overflowed;
    return found;
  }

  void cross_clear_surfaces() {
    Ray3<Real> ray = shadow_.ray;
    Real t_max = shadow_.t_max;
    WallCrossing<Float> wall{shadow_.spare_bounces};
    while (!is_dark()) {
      const Found<Real> found = trace(ray, t_max, clear_layer);
      cross_media(ray, found.t);
      if (!found.is_hit()) {
        left_ *= select(wall.t_max > 0, {}, transmittance(scene_.materials, medium_, t_max));
        return;
      }
      const BasicInteraction<Real> surface =
          compute_interaction(scene_, ray, found.t, found.hit, Detail::textured,
                              shadow_footprint(scene_, ray, found.t, t_max));
      left_ *=
          shade_shadow(scene_, job_.caustics.walls, surface, found.t, ray, t_max, medium_, wall);
    }
  }

  void cross_media(const Ray3<Real>& ray, Real t_max) {
    if constexpr (PlainValue<Real>) {
      if (scene_.media.empty()) return;
      PassageWalk walk{job_, ray, medium_, t_max};
      for (Passage passage = walk.after(0); !passage.is_empty() && !is_dark();
           passage = walk.after(passage.to)) {
        const Stretch<double> stretch = walk.stretch_of(passage);
        left_ *= stretch.transmittance(stretch.length, true);
      }
      has_overflowed_ |= walk.has_overflowed;
    }
  }

  const Job& job_;
  const Scene& scene_;
  const ShadowRay<Real>& shadow_;
  UIntOf<Float> medium_;
  Spectrum<Float> left_ = grey<Float>(1);
  bool has_overflowed_ = false;
};

template <class Float>
void transmit_shadow_rays(const Job& job, Extent /*extent*/) {
  for_own_share(job.pool, Queue::open_shadows, [&](uint32_t place) {
    job.pool.shadow_results[place] =
        Transmission<Float>(job, shadow_ray_at<RealOf<Float>>(job.pool, place)).run();
  });
}

}  // namespace lancer::cuda
