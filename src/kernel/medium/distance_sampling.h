#pragma once

#include "kernel/light/light.h"
#include "kernel/medium/stretch.h"

// Choosing where along a stretch to sample a light. Free flight seldom stops in a thin medium, and
// knows nothing of the lights, so a beam would be all noise.

namespace lancer::kernel {

template <class Float>
struct Interval {
  Float from = 0, to = 0;
};

template <class Float>
struct DistanceSample {
  Float t = 0, pdf = 0;
};

/// In proportion to exp(-sigma·t).
template <class Float>
class FadingDistances {
 public:
  FadingDistances(Interval<Float> range, Float extinction)
      : range_(range),
        // A thinner medium is as good as even, and would lose its digits.
        sigma_(max(extinction, 0.02F / (range.to - range.from))),
        mass_(1 - fast_exp(-sigma_ * (range.to - range.from))) {}

  Float sample(Float u) const {
    return min(range_.from + exponential_sample(u * mass_) / sigma_, range_.to);
  }
  Float pdf(Float t) const { return sigma_ * fast_exp(-sigma_ * (t - range_.from)) / mass_; }

 private:
  Interval<Float> range_;
  Float sigma_, mass_;
};

/// Partly as above, and partly by one over the squared distance to a point (Kulla and Fajardo,
/// "Importance Sampling Techniques for Path Tracing in Participating Media", 2012).
template <class Real, class Float = FloatOf<Real>>
inline DistanceSample<Float> sample_towards(const Stretch<Real>& stretch, Interval<Float> range,
                                            Vector3<Real> point, Float u) {
  constexpr float depths = 4;  // Further than so many mean free paths, little gets back.
  const Float sigma = stretch.typical_extinction();
  const Vector3<Real> offset = point - stretch.ray.origin;
  const Real exact_foot = dot(offset, stretch.ray.direction);
  const auto foot = Float(exact_foot);
  const Float height =
      max(Float(length(offset - exact_foot * stretch.ray.direction)), 1e-6F * abs(foot) + 1e-18F);
  const Float end = min(range.to, range.from + depths / sigma);
  const auto first = turn_of<Float>({height, range.from - foot});
  const Float turns = turn_of<Float>({height, end - foot}) - first;
  // A light that is far off is about as near to all of the range.
  const Float most = select(sigma * (end - range.from) < 1, Float(0.9F), 0.6F);
  const Float share = select(turns > 1e-3F, min(10 * turns, most), 0);

  const FadingDistances<Float> fading(range, sigma);
  const Vector2<Float> ahead = circle_point(first + turns * (u / share) + 0.5F);
  const Float t = select(u < share, clamp(foot + height * ahead.y / ahead.x, range.from, end),
                         fading.sample((u - share) / (1 - share)));
  const Float by_angle =
      share * height / (Float(2 * pi) * turns * (square(height) + square(t - foot)));
  return {t, (1 - share) * fading.pdf(t) + select(share > 0 && t <= end, by_angle, 0)};
}

/// The part of a stretch that a light shines on, or a little more.
template <class Real, class Float = FloatOf<Real>>
inline Interval<Float> lit_interval(const Stretch<Real>& stretch, const Light& light) {
  if (!light.is_spot || light.cos_cutoff <= 0) return {0, stretch.length};
  const Vector3<Real> origin = stretch.ray.origin - cast<Real>(light.position);
  const Vector3<Real> direction = stretch.ray.direction;
  const Real height = dot(origin, cast<Real>(light.direction));
  const Real climb = dot(direction, cast<Real>(light.direction));
  // Inside the cone and its mirror image, a·t² + 2b·t + c is positive.
  const double cos_squared = square(light.cos_cutoff);
  const Real a = climb * climb - cos_squared;
  const Real b = height * climb - cos_squared * dot(origin, direction);
  const Real c = height * height - cos_squared * length_squared(origin);
  const Real q = -b - copysign(sqrt(max(b * b - a * c, 0)), b);
  const Real low = min(q / a, c / q);
  const Real high = max(q / a, c / q);
  const Mask<Real> crosses = b * b > a * c && height + 0.5 * (low + high) * climb > 0;
  const Real from = select(a < 0, low, select(climb > 0, high, 0));
  const Real to = select(a < 0, select(crosses, high, 0), select(climb > 0, infinity, low));
  return {Float(max(from, 0)), min(Float(to), stretch.length)};
}

/// For one of the lab's lights. The density is 0 if it lights none of the stretch.
template <class Real, class Float = FloatOf<Real>>
inline DistanceSample<Float> sample_distance(const Stretch<Real>& stretch, const Light& light,
                                             Float u) {
  const Interval<Float> range = lit_interval(stretch, light);
  if (!any(range.from < range.to)) return {};
  const FadingDistances<Float> fading(range, stretch.typical_extinction());
  DistanceSample<Float> found{fading.sample(u)};
  found.pdf = fading.pdf(found.t);
  if (!light.is_directional) found = sample_towards(stretch, range, cast<Real>(light.position), u);
  return {select(range.from < range.to, found.t, 0), select(range.from < range.to, found.pdf, 0)};
}

}  // namespace lancer::kernel
