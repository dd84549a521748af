#pragma once

#include <array>

#include "math/lanes.h"
#include "math/warp.h"

namespace lancer::kernel {

/// Directions towards one bright thing, such as a window or a sunlit patch: Student's t
/// distribution, with 4 degrees of freedom, on a plane across `axis`. Unlike the usual von Mises
/// lobe it can be long and thin, as the gap of a door is, and it needs no exponential.
template <class Float>
struct GuideLobe {
  Vector3<Float> axis{0, 0, 1};
  Vector3<Float> u{1, 0, 0}, v{0, 1, 0};  ///< They measure the plane in the lobe's own widths.
  /// One over the plane's distance, by which the lobe turns as a point moves within its cell
  /// (Ruppert et al., "Robust Fitting of Parallax-Aware Mixtures for Path Guiding", 2020).
  Float parallax = 0;
  Float weight = 0;  ///< Its share of the samples.
  Float area = 1;    ///< Of `u` and `v`.

  Vector2<Float> across(Vector3<Float> vector) const { return {dot(vector, u), dot(vector, v)}; }

  /// `offset` is the point's, from the middle of its cell.
  Float pdf(Vector3<Float> offset, Vector3<Float> direction) const {
    const Float cosine = max(dot(direction, axis), 0);
    const Vector2<Float> place = across(direction + (cosine * parallax) * offset);
    const Float root = cosine / max(square(cosine) + square(place.x) + square(place.y), 1e-30F);
    return Float(2 / pi) * area * root * square(root);
  }

  Vector3<Float> sample(Vector3<Float> offset, Vector2<Float> numbers) const {
    const Vector2<Float> place =
        sqrt(1 / sqrt(1 - numbers.x) - 1) * circle_point(numbers.y) - parallax * across(offset);
    return normalize(area * axis + cross(place.x * v - place.y * u, axis));
  }
};

template <class Float, size_t count>
using GuideLobes = std::array<GuideLobe<Float>, count>;

/// A cell's lobes, seen from one point. What their weights leave over goes to the base strategy,
/// which is the BSDF or an environment's own distribution. So every direction keeps a chance.
template <class Float, size_t count>
struct LobeMixture {
  GuideLobes<Float, count> lobes;
  Vector3<Float> offset;

  Float weight() const {
    Float sum = 0;
    for (const GuideLobe<Float>& lobe : lobes) sum += lobe.weight;
    return sum;
  }

  Float pdf(Vector3<Float> direction, Float base_pdf) const {
    Float sum = base_pdf;
    for (const GuideLobe<Float>& lobe : lobes)
      sum += lobe.weight * (lobe.pdf(offset, direction) - base_pdf);
    return sum;
  }

  struct Sample {
    Mask<Float> is_guided;  ///< If not, the base strategy is to choose, with `u`.
    Vector3<Float> direction;
    Vector2<Float> u;
  };

  /// u.x picks a lobe and is then stretched to [0, 1) again, which keeps it stratified.
  Sample sample(Vector2<Float> u) const {
    GuideLobe<Float> picked = lobes[0];
    Float start = 0;
    Float sum = 0;
    for (const GuideLobe<Float>& lobe : lobes) {
      assign_if(u.x >= sum, picked, lobe);
      start = select(u.x >= sum, sum, start);
      sum += lobe.weight;
    }
    const Mask<Float> is_guided = u.x < sum;
    u.x = min(select(is_guided, (u.x - start) / picked.weight, (u.x - sum) / (1 - sum)),
              1 - 0x1p-24F);
    return {is_guided, picked.sample(offset, u), u};
  }
};

}  // namespace lancer::kernel
