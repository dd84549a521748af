#pragma once

#include <cstdint>

#include "math/ray.h"

// Each kind of shape has a file of free functions that work in the shape's own space:
//   spans(shape, ray, emit)    calls emit(Span) for each stretch of the whole line that is inside,
//                              nearest first
//   normal_at(shape, p, face)  an outward normal, of any length
//   parameterize(shape, p, face)
//                              the (u, v) of a point, and how the point moves with them

namespace lancer::kernel {

inline constexpr uint32_t none = ~0U;

/// Where a line passes through a surface.
struct Crossing {
  double t = 0;
  uint32_t face = 0;  ///< Which side of a box or cone; which triangle of a mesh.
};

struct Span {
  Crossing enter{-infinity}, exit{infinity};

  constexpr bool is_empty() const { return !(enter.t <= exit.t); }
  constexpr void enter_after(Crossing crossing) {
    if (crossing.t > enter.t) enter = crossing;
  }
  constexpr void exit_before(Crossing crossing) {
    if (crossing.t < exit.t) exit = crossing;
  }
};

/// Narrows `span` to where a coordinate is in [low, high]. The slab is a few roundings too thick,
/// so that a ray in the very plane of two flush faces is inside both solids, never in between.
inline void clip_to_slab(Span& span, double origin, double direction, double low, double high,
                         uint32_t low_face) {
  const double slack = 0x1p-47 * (high - low + std::abs(origin));
  const double inv_direction = 1 / direction;
  const Crossing at_low{(low - slack - origin) * inv_direction, low_face};
  const Crossing at_high{(high + slack - origin) * inv_direction, low_face + 1};
  span.enter_after(inv_direction > 0 ? at_low : at_high);
  span.exit_before(inv_direction > 0 ? at_high : at_low);
}

template <class Real>
struct BasicParameterization {
  Vector2<Real> uv;
  Vector3<Real> dpdu, dpdv;
};

using Parameterization = BasicParameterization<double>;

enum class ShapeKind : uint8_t {
  sphere,
  box,
  cone,
  torus,
  rectangle,
  disk,
  half_space,
  mesh,
  solid
};

constexpr bool is_flat(ShapeKind kind) {
  return kind == ShapeKind::rectangle || kind == ShapeKind::disk;
}

/// Any shape, placed in the world or in a solid.
struct Shape {
  Affine local_from_outer;
  /// The fields of the kind's own struct, in order.
  Vec3 size;
  uint32_t index = none;  ///< Which mesh or solid.
  ShapeKind kind = ShapeKind::sphere;
};

}  // namespace lancer::kernel
