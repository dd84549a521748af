#pragma once

#include "kernel/geometry/shapes/shape.h"

namespace lancer::kernel {

/// Its faces are numbered -x, +x, -y, +y, -z, +z.
struct Box {
  Vec3 half_size;
};

template <class Emit>
void spans(const Box& box, const Ray& ray, Emit emit) {
  const Vec3 half = box.half_size;
  Span span;
  clip_to_slab(span, ray.origin.x, ray.direction.x, -half.x, half.x, 0);
  clip_to_slab(span, ray.origin.y, ray.direction.y, -half.y, half.y, 2);
  clip_to_slab(span, ray.origin.z, ray.direction.z, -half.z, half.z, 4);
  if (span.enter.t < span.exit.t) emit(span);
}

inline Vec3 normal_at(const Box& /*box*/, Vec3 /*p*/, uint32_t face) {
  return (face % 2 == 0 ? -1.0 : 1.0) * unit_axis(static_cast<int>(face / 2));
}

/// Each face holds one whole image, upright and unmirrored as seen from outside.
inline Parameterization parameterize(const Box& box, Vec3 p, uint32_t face) {
  const Vec3 normal = normal_at(box, p, face);
  const Vec3 up = normal.z == 0 ? Vec3{0, 0, 1} : Vec3{0, normal.z, 0};
  const Vec3 dpdu = 2 * (box.half_size * cross(up, normal));
  const Vec3 dpdv = -2 * (box.half_size * up);
  return {{0.5 + dot(p, dpdu) / length_squared(dpdu), 0.5 + dot(p, dpdv) / length_squared(dpdv)},
          dpdu,
          dpdv};
}

}  // namespace lancer::kernel
