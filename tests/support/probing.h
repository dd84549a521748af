#pragma once

#include "kernel/bsdf/material_point.h"
#include "support/models.h"

// What a ray finds that comes down -Z from 5 above a point.

namespace lancer::test {

/// A point in each triangle of the unit square.
constexpr Vec3 lower{0.75, 0.25}, upper{0.25, 0.75};

struct Found {
  double height = -infinity;  ///< The z of the first surface that is there.
  Vec3 normal;                ///< The shading normal.
  kernel::Material material;
  kernel::MaterialPoint look{.alpha = 0};
};

Found found_at(const scene::Description& scene, Vec3 at, std::optional<int> frame = {});

inline Rgb albedo_of(const scene::Description& scene, Vec3 at) {
  return found_at(scene, at).look.diffuse;
}

/// The area of all the triangles, each mesh counted once.
double area_of(const scene::Description& scene);

}  // namespace lancer::test
