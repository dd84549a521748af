#pragma once

#include "kernel/guiding/lobes.h"
#include "kernel/sampler/hashing.h"

// Fits a cell's lobes to the light that paths have met there, by weighted expectation maximisation
// (Vorba et al., "On-line Learning of Parametric Mixture Models for Light Transport Simulation",
// 2014). The base strategy is one of the components, so lobes only go where it does badly: where
// the materials, or the sky's own distribution, already send enough rays, they get no weight.

namespace lancer::kernel {

template <class Float>
struct DirectionSample {
  Vector3<Float> offset, direction{0, 0, 1};
  Float base_pdf = 1;
  Float weight = 0;  ///< A cell's add up to 1, or to 0.
};

namespace fitting {

template <class Float>
struct Symmetric2 {
  Float xx = 0, xy = 0, yy = 0;

  /// Adds the symmetric part of the outer product.
  void add(Float weight, Vector2<Float> a, Vector2<Float> b) {
    xx += weight * a.x * b.x;
    xy += 0.5F * weight * (a.x * b.y + a.y * b.x);
    yy += weight * a.y * b.y;
  }
  void add(Float weight, const Symmetric2& other) {
    xx += weight * other.xx;
    xy += weight * other.xy;
    yy += weight * other.yy;
  }
  Float trace() const { return xx + yy; }
};

/// The sums over one lobe's share of the samples, in its own widths.
template <class Float>
class LobeMoments {
 public:
  void add(const GuideLobe<Float>& lobe, const DirectionSample<Float>& sample, Float share) {
    const Vector2<Float> slope =
        (1 / max(dot(sample.direction, lobe.axis), 1e-3F)) * lobe.across(sample.direction);
    const Vector2<Float> offset = lobe.across(sample.offset);
    const Vector2<Float> place = slope + lobe.parallax * offset;
    // In Student's distribution, outliers count for less.
    const Float weight = share * 1.5F / (1 + square(place.x) + square(place.y));
    share_ += share;
    share_squares_ += square(share);
    weight_ += weight;
    slope_ = slope_ + weight * slope;
    offset_ = offset_ + weight * offset;
    slopes_.add(weight, slope, slope);
    mixed_.add(weight, slope, offset);
    offsets_.add(weight, offset, offset);
  }

  /// How many equal samples would say as much.
  Float effective_count() const { return max(square(share_) / max(share_squares_, 1e-30F), 1); }

  /// The parallax is the one that lines the samples up best, so it finds a window or a gap, where
  /// the distance to their hits would point past it.
  GuideLobe<Float> fitted(const GuideLobe<Float>& old) && {
    const Float count = effective_count();
    const Float per_weight = 1 / max(weight_, 1e-20F);
    slopes_.add(-per_weight, slope_, slope_);
    mixed_.add(-per_weight, slope_, offset_);
    offsets_.add(-per_weight, offset_, offset_);
    const Float parallax =
        clamp(-mixed_.trace() / (offsets_.trace() + 5 * weight_ / count + 1e-20F), 0, 1);
    slopes_.add(2 * parallax, mixed_);
    slopes_.add(square(parallax), offsets_);

    // Few samples say little of a lobe's width, so it is then kept wide.
    constexpr float first_width = 0.5F, least_width = 1e-3F;
    Symmetric2<Float> spread;
    spread.add(4 * (1 + 3 / count) * per_weight, slopes_);
    spread.add(square(first_width / count) + square(least_width),
               {dot(old.u, old.u), dot(old.u, old.v), dot(old.v, old.v)});

    const Vector2<Float> mean = per_weight * (slope_ + parallax * offset_);
    GuideLobe<Float> lobe{
        .axis = normalize(old.area * old.axis + cross(mean.x * old.v - mean.y * old.u, old.axis)),
        .parallax = parallax,
        .weight = share_};
    // By Cholesky's factors of the spread.
    const Float shear = spread.xy / spread.xx;
    lobe.u = (1 / sqrt(spread.xx)) * old.u;
    lobe.v = (1 / sqrt(spread.yy - shear * spread.xy)) * (old.v - shear * old.u);
    lobe.u = lobe.u - dot(lobe.u, lobe.axis) * lobe.axis;
    lobe.v = lobe.v - dot(lobe.v, lobe.axis) * lobe.axis;
    lobe.area = dot(cross(lobe.u, lobe.v), lobe.axis);
    assign_if(!(share_ > 1e-6F && lobe.area > 0.1F && lobe.area < 1e7F), lobe, {});
    return lobe;
  }

 private:
  Float share_ = 0, share_squares_ = 0, weight_ = 0;
  Vector2<Float> slope_, offset_;
  Symmetric2<Float> slopes_, mixed_, offsets_;
};

/// Too few rays in a direction cost far more than too many. So a lobe is widened, and the base
/// strategy keeps a share for light that no sample has met.
template <class Float>
inline void make_defensive(GuideLobe<Float>& lobe, Float sample_count) {
  constexpr float widening = 1.2F;
  lobe.u = (1 / widening) * lobe.u;
  lobe.v = (1 / widening) * lobe.v;
  lobe.area *= 1 / square(widening);
  lobe.weight *= 0.85F * sample_count / (sample_count + 2);
}

/// Moves the faintest lobe, if it is of little use, to a direction that the others explain badly.
template <class Float, size_t count>
inline void reseed(GuideLobes<Float, count>& lobes, Vector3<Float> direction) {
  constexpr float faint = 0.03F, width = 0.3F;
  const Basis3<Float> frame = basis_around(direction);
  const GuideLobe<Float> seed{direction, (1 / width) * frame.x, (1 / width) * frame.y, 0,
                              2 * faint, 1 / square(width)};
  Float least = faint;
  for (const GuideLobe<Float>& lobe : lobes) least = min(least, lobe.weight);
  for (GuideLobe<Float>& lobe : lobes) {
    const Mask<Float> is_faintest = lobe.weight == least;
    assign_if(is_faintest, lobe, seed);
    least = select(is_faintest, -1, least);
  }
}

}  // namespace fitting

/// Starts from the lobes as they are. `sample_at(i)` gives each of `sample_count` samples.
template <class Float, size_t count, class SampleAt>
inline void fit_lobes(GuideLobes<Float, count>& lobes, uint32_t sample_count, SampleAt sample_at) {
  constexpr uint32_t steps = 5, seeding_steps = 2;
  for (uint32_t step = 0; step < steps; ++step) {
    Float base_weight = 1;
    for (const GuideLobe<Float>& lobe : lobes) base_weight -= lobe.weight;
    base_weight = max(base_weight, 0.05F);
    std::array<fitting::LobeMoments<Float>, count> moments;
    Vector3<Float> worst{0, 0, 1};
    Float worst_error = 0;
    for (uint32_t i = 0; i < sample_count; ++i) {
      const DirectionSample<Float> sample = sample_at(i);
      std::array<Float, count> densities;
      Float total = base_weight * sample.base_pdf + 1e-6F;
      for (size_t k = 0; k < count; ++k)
        total += densities[k] = lobes[k].weight * lobes[k].pdf(sample.offset, sample.direction);
      const Float scale = sample.weight / total;
      for (size_t k = 0; k < count; ++k) moments[k].add(lobes[k], sample, scale * densities[k]);
      const Float error = sample.weight * sample.base_pdf / total /
                          (1 - hashed_fraction<float>(steps * i + step + 1));
      worst = select(error > worst_error, sample.direction, worst);
      worst_error = max(error, worst_error);
    }
    for (size_t k = 0; k < count; ++k) {
      const Float count_seen = moments[k].effective_count();
      lobes[k] = std::move(moments[k]).fitted(lobes[k]);
      if (step + 1 == steps) fitting::make_defensive(lobes[k], count_seen);
    }
    if (step < seeding_steps) fitting::reseed(lobes, worst);
  }
}

}  // namespace lancer::kernel
