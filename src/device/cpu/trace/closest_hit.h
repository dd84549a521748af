#pragma once

#include "device/cpu/trace/float_ray.h"
#include "device/cpu/tracer.h"
#include "kernel/geometry/coincidence.h"

namespace lancer::cpu {

/// Is offered what each ray of a batch meets, in doubles, and keeps the nearest. With `any_hit`,
/// the first ends the ray.
template <bool any_hit>
class ClosestHit {
 public:
  explicit ClosestHit(const TraceJob& job) : scene_(job.scene), rays_(job.rays), hits_(job.hits) {
    const int padded = (rays_.count + lane_count - 1) / lane_count * lane_count;
    for (int i = rays_.count; i < padded; ++i) rays_.set(i, {{}, {1, 0, 0}}, RayBatch::ended);
    if constexpr (any_hit) return;
    std::fill_n(hits_->begin(), rays_.count, Hit{});
    std::fill_n(margins_.begin(), padded, 0.0);
  }

  /// How far a ray must still look: a little past its hit, for what coincides with that.
  double t_limit(int i) const { return any_hit ? rays_.t_max[i] : rays_.t_max[i] + margins_[i]; }
  Doubles t_limits(int first) const {
    const Doubles t_max = Doubles::load(&rays_.t_max[first]);
    return any_hit ? t_max : t_max + Doubles::load(&margins_[first]);
  }

  void offer_exact(int i, double t, const Hit& hit) {
    const double tie = any_hit ? 0 : 0.5 * point_ray_offset(rays_.origin[i], t);
    offer(i, t, tie, tie, hit);
  }

  /// Call once all has been offered.
  void raise_decals() {
    for (int i = 0; has_covering_ && i < rays_.count; ++i) {
      if ((*hits_)[i].primitive == none || covered_bands_[i] < 0) continue;
      rays_.t_max[i] =
          Coincident(scene_, rays_[i], (*hits_)[i], rays_.t_max[i], covered_bands_[i]).raised_t();
    }
  }

  /// Hits within `tie` of each other coincide. That is less than the winner's ray offset, so the
  /// rays that leave it are not stopped by the loser.
  HWY_INLINE void offer(int i, double t, double tie, double margin, const Hit& hit) {
    double& t_max = rays_.t_max[i];
    if constexpr (any_hit) {
      t_max = t <= t_max ? RayBatch::ended : t_max;
    } else {
      Hit& best = (*hits_)[i];
      const double band = best.primitive == none ? -1 : std::max(tie, ties_[i]);
      if (std::abs(t - t_max) <= band) {
        if (!wins_tie(i, t, band, hit)) return;
      } else {
        if (t > t_max) return;
        covered_bands_[i] = -1;
      }
      best = hit;
      t_max = t;
      ties_[i] = tie;
      margins_[i] = margin;
    }
  }

 private:
  HWY_NOINLINE bool wins_tie(int i, double t, double band, Hit hit) {
    const Hit& best = (*hits_)[i];
    if (hit.primitive == best.primitive && hit.face == best.face) return false;
    const Primitive& own = scene_.geometry.primitives[hit.primitive];
    const Primitive& other = scene_.geometry.primitives[best.primitive];
    if (rank_decides(own, other))
      return std::pair(own.rank, hit.primitive) < std::pair(other.rank, best.primitive);

    const Coincident offered(scene_, rays_[i], hit, t, band);
    const Coincident kept(scene_, rays_[i], best, rays_.t_max[i], band);
    const bool wins = offered.comes_before(kept);
    if (wins ? offered.covers(kept) : kept.covers(offered)) {
      covered_bands_[i] = std::max(covered_bands_[i], band);
      has_covering_ = true;
    }
    return wins;
  }

  const Scene& scene_;
  RayBatch& rays_;
  PerRay<Hit>* hits_;
  alignas(64) PerRay<double> ties_, margins_;
  PerRay<double> covered_bands_;  ///< Of the tie in which a decal covers something, or else -1.
  bool has_covering_ = false;
};

}  // namespace lancer::cpu
