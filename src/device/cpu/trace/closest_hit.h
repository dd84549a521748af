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
    offer(i, t, any_hit ? TieBand<double>{} : exact_tie_band(rays_[i], t), hit);
  }

  /// Call once all has been offered.
  void raise_decals() {
    for (int i = 0; has_covering_ && i < rays_.count; ++i) {
      if ((*hits_)[i].primitive == none || covered_bands_[i] < 0) continue;
      rays_.t_max[i] =
          raised_decal_t(scene_, rays_[i], (*hits_)[i], rays_.t_max[i], covered_bands_[i]);
    }
  }

  HWY_INLINE void offer(int i, double t, TieBand<double> band, const Hit& hit) {
    double& t_max = rays_.t_max[i];
    if constexpr (any_hit) {
      t_max = t <= t_max ? RayBatch::ended : t_max;
    } else {
      offer_hit<double>({(*hits_)[i], t_max, ties_[i], margins_[i], covered_bands_[i]}, hit, t,
                        band, [&](double within) { return decide(i, t, within, hit); });
    }
  }

 private:
  HWY_NOINLINE TieVerdict decide(int i, double t, double band, Hit hit) {
    const TieVerdict verdict =
        break_tie(scene_, rays_[i], hit, t, (*hits_)[i], rays_.t_max[i], band);
    has_covering_ |= verdict.covers;
    return verdict;
  }

  const Scene& scene_;
  RayBatch& rays_;
  PerRay<Hit>* hits_;
  alignas(64) PerRay<double> ties_, margins_;
  PerRay<double> covered_bands_;
  bool has_covering_ = false;
};

}  // namespace lancer::cpu
