#pragma once

#include "kernel/geometry/shapes/box.h"
#include "kernel/geometry/shapes/cone.h"
#include "kernel/geometry/shapes/plane.h"
#include "kernel/geometry/shapes/sphere.h"
#include "kernel/geometry/shapes/torus.h"

namespace lancer::kernel {

/// Calls `use` with the struct of the shape's kind, which is neither a mesh nor a solid.
template <class Use>
auto with_analytic(const Shape& shape, Use use) {
  const Vec3 size = shape.size;
  switch (shape.kind) {
    case ShapeKind::sphere:
      return use(Sphere{size.x});
    case ShapeKind::box:
      return use(Box{size});
    case ShapeKind::cone:
      return use(Cone{size.x, size.y, size.z});
    case ShapeKind::torus:
      return use(Torus{size.x, size.y});
    case ShapeKind::rectangle:
      return use(Rectangle{size.x, size.y});
    case ShapeKind::disk:
      return use(Disk{size.x, size.y});
    case ShapeKind::half_space:
      return use(LowerHalf{});
    case ShapeKind::mesh:
    case ShapeKind::solid:
      break;
  }
  __builtin_trap();
}

/// The spans of a ray in the space that the shape is placed in.
template <class Emit>
void analytic_spans(const Shape& shape, const Ray& ray, Emit emit) {
  const Ray local = shape.local_from_outer * ray;
  with_analytic(shape, [&](const auto& kind) { spans(kind, local, emit); });
}

/// The first crossing ahead of the ray's origin; its t is infinite if there is none.
inline Crossing first_crossing(const Shape& shape, const Ray& ray) {
  Crossing first{infinity};
  analytic_spans(shape, ray, [&](const Span& span) {
    const Crossing ahead = span.enter.t > 0 ? span.enter : span.exit;
    if (ahead.t > 0 && ahead.t < first.t) first = ahead;
  });
  return first;
}

}  // namespace lancer::kernel
