#pragma once

#include <tuple>

#include "kernel/geometry/interaction.h"

// The one rule for surfaces that lie in the same place, to within rounding. The first that differs
// decides which is seen:
//   1. A side that is there comes before one that is culled.
//   2. A decal comes before what it lies on.
//   3. An emitter comes before what is opaque, and that before what is clear.
//   4. A front comes before a back, so that back-to-back faces each show from their own side.
//   5. The higher decal, then the smaller primitive, then the earlier one and its earlier face.
// The others are not there for that ray, or for those that leave the hit. Only a decal is moved a
// hair towards the ray, so that what passes through it still meets what it covers.

namespace lancer::kernel {

/// One of the surfaces that a ray meets within `band` of each other.
template <class Real>
class Coincident {
 public:
  Coincident(const Scene& scene, const Ray3<Real>& ray, const Hit& hit, Real t, Real band)
      : primitive_(scene.geometry.primitives[hit.primitive]), hit_(hit) {
    const BasicInteraction<Real> surface = compute_interaction(scene, ray, t, hit, Detail::smooth);
    is_front_ = surface.is_front;
    // In floats, offsets and bands grow with a ray's length, which must not move a decal.
    const Real slack = is_single_precision<Real> ? Real(scene.geometry.max_float_offset) : Real(0);
    const Real step =
        2 * max(surface.ray_offset, 3 * (Real(scene.geometry.min_ray_offset) + slack));
    const Real cosine = abs(dot(ray.direction, surface.geometric_normal));
    raised_t_ = t - band - primitive_.decal_level * step / cosine;
    // A ray that has just passed through a decal starts under its raised surface.
    is_absent_ = scene.materials[lane(surface.material, 0)].alpha == 0 ||
                 (is_decal() && !(raised_t_ * cosine > slack));
  }

  bool comes_before(const Coincident& other) const { return order() < other.order(); }

  /// Whether this is a decal that `other` must show through.
  bool covers(const Coincident& other) const {
    return !is_absent_ && !other.is_absent_ &&
           primitive_.decal_level > other.primitive_.decal_level &&
           (!other.is_decal() || other.is_front_ == is_front_);
  }
  Real raised_t() const { return raised_t_; }

 private:
  bool is_decal() const { return primitive_.decal_level > 0; }

  std::tuple<bool, bool, uint32_t, bool, int, uint32_t, uint32_t, uint32_t> order() const {
    return {is_absent_,
            !is_decal(),
            is_decal() ? 0 : rank_class_of(primitive_.rank),
            !is_front_,
            -primitive_.decal_level,
            primitive_.rank,
            hit_.primitive,
            hit_.face};
  }

  const Primitive& primitive_;
  Hit hit_;
  Real raised_t_;
  bool is_front_, is_absent_;
};

/// Between two plain solids, whose flush faces are many, rank gives the same answer sooner.
inline bool rank_decides(const Primitive& a, const Primitive& b) {
  return &a != &b && a.has_inside && b.has_inside && a.culled == Side::neither &&
         b.culled == Side::neither;
}

struct TieVerdict {
  bool wins = false;    ///< The hit that is offered.
  bool covers = false;  ///< The winner is a decal that the loser must show through.
};

template <class Real>
[[gnu::noinline]] TieVerdict break_tie(const Scene& scene, Ray3<Real> ray, Hit hit, Real t,
                                       Hit best, Real best_t, Real band) {
  if (hit.primitive == best.primitive && hit.face == best.face) return {};
  const Primitive& own = scene.geometry.primitives[hit.primitive];
  const Primitive& other = scene.geometry.primitives[best.primitive];
  if (rank_decides(own, other))
    return {std::pair(own.rank, hit.primitive) < std::pair(other.rank, best.primitive)};

  const Coincident offered(scene, ray, hit, t, band);
  const Coincident kept(scene, ray, best, best_t, band);
  const bool wins = offered.comes_before(kept);
  return {wins, wins ? offered.covers(kept) : kept.covers(offered)};
}

template <class Real>
[[gnu::noinline]] Real raised_decal_t(const Scene& scene, Ray3<Real> ray, Hit hit, Real t,
                                      Real band) {
  return Coincident(scene, ray, hit, t, band).raised_t();
}

/// What a device keeps of one ray while it looks for the nearest hit.
template <class Real>
struct NearestHit {
  Hit& hit;
  Real &t, &tie, &margin;  ///< The last two are the hit's `TieBand`.
  Real& covered_band;      ///< Of the tie in which a decal covers something, or else -1.
};

/// Keeps the hit if it is the nearest so far. `decide(band)` calls `break_tie`.
template <class Real, class Decide>
[[gnu::always_inline]] inline void offer_hit(const NearestHit<Real>& best, const Hit& hit, Real t,
                                             TieBand<Real> own, Decide decide) {
  const Real band = best.hit.primitive == none ? -1 : max(own.tie, best.tie);
  if (abs(t - best.t) <= band) {
    const TieVerdict verdict = decide(band);
    if (verdict.covers) best.covered_band = max(best.covered_band, band);
    if (!verdict.wins) return;
  } else {
    if (t > best.t) return;
    best.covered_band = -1;
  }
  best.hit = hit;
  best.t = t;
  best.tie = own.tie;
  best.margin = own.margin;
}

}  // namespace lancer::kernel
