#pragma once

#include "kernel/geometry/ray_offset.h"
#include "kernel/geometry/shapes/area.h"
#include "kernel/light/environment.h"
#include "kernel/light/light.h"
#include "kernel/light/light_tree.h"

namespace lancer::kernel {

enum class EmitterKind : uint8_t { light, triangle, ball, shape };

/// A leaf of the light tree.
struct Emitter {
  EmitterKind kind = EmitterKind::light;
  /// Only a ray can tell what a point of it gives: it is textured, or is an operand of a boolean.
  bool needs_probe = false;
  bool is_unseen = false;  ///< Scattered rays pass through it, and find no light.
  uint32_t index = 0;      ///< Into the array for its kind; for a ball, the parts.
  uint32_t place = none;   ///< In the tree, unless it is too slight to be there.
  Rgb front, back;
};

/// In world space.
struct EmittingTriangle {
  Vec3 corner, to_b, to_c;
  Vec3 normal;         ///< Of the front.
  double density = 0;  ///< One over its area.
  double ray_offset = 0;
};

struct EmittingShape {
  Shape shape;  ///< Placed in the world.
  Affine world_from_local;
  double volume_scale = 1;
};

/// What path mode samples, besides the environments.
struct Emitters {
  /// Lights that every hit samples: the directional ones, and the others if they are few.
  std::span<const uint32_t> every_time;
  std::span<const LightNode> tree;
  std::span<const Emitter> all;
  std::span<const EmittingTriangle> triangles;
  std::span<const EmittingShape> shapes;
  /// Where each part's emitters start, and each leaf's within its part's; `none` if it has none.
  std::span<const uint32_t> first_of_primitive, first_of_leaf;
};

/// The emitter that a hit is on, or `none`.
inline uint32_t emitter_of(const Emitters& emitters, const Geometry& geometry, const Hit& hit) {
  if (emitters.first_of_primitive.empty() || emitters.first_of_primitive[hit.primitive] == none)
    return none;
  const uint32_t within_primitive = hit.leaf == none ? 0 : emitters.first_of_leaf[hit.leaf];
  if (within_primitive == none) return none;
  const Shape& shape = hit.leaf == none ? geometry.primitives[hit.primitive].shape
                                        : geometry.solids.leaves[hit.leaf].shape;
  const uint32_t within_shape = shape.kind == ShapeKind::mesh
                                    ? hit.face - geometry.meshes.meshes[shape.index].first_triangle
                                    : 0;
  return emitters.first_of_primitive[hit.primitive] + within_primitive + within_shape;
}

namespace emitting {

/// A point on an emitter, with the density per unit of world area of having chosen it.
struct Spot {
  Vec3 position, normal;
  double density = 0;
  double ray_offset = 0;
};

inline Spot spot_on(const EmittingShape& emitting, SurfacePoint local) {
  return with_analytic(emitting.shape, [&](const auto& kind) {
    const Vec3 normal = emitting.shape.local_from_outer.transposed(
        normalize_or(normal_at(kind, local.p, local.face), {0, 0, 1}));
    const double norm = length(normal);
    const Vec3 position = emitting.world_from_local.point(local.p);
    // Nanson's formula: areas grow by the determinant times the length of the carried normal.
    return Spot{position, normal / norm,
                area_density(kind, local.p) / (emitting.volume_scale * norm),
                point_ray_offset(position, 0)};
  });
}

inline LightSample towards(const Spot& spot, const Emitter& emitter, Vec3 from) {
  const Vec3 offset = spot.position - from;
  const double distance = length(offset);
  const Vec3 direction = offset / distance;
  const double cosine = -dot(direction, spot.normal);
  const double slant = 1 / std::abs(cosine);
  const double pdf = spot.density * square(distance) * slant;
  if (!(pdf < infinity)) return {};
  return {direction, distance - spot.ray_offset * slant, cosine > 0 ? emitter.front : emitter.back,
          pdf};
}

}  // namespace emitting

/// For any kind but a light. `t_max` ends on the emitter.
inline LightSample sample(const Emitters& emitters, const Geometry& geometry,
                          const Emitter& emitter, Vec3 from, Vec2 u) {
  if (emitter.kind == EmitterKind::triangle) {
    const EmittingTriangle& triangle = emitters.triangles[emitter.index];
    const Vec2 weights = uniform_triangle(u);
    const Vec3 position = triangle.corner + weights.x * triangle.to_b + weights.y * triangle.to_c;
    return emitting::towards({position, triangle.normal, triangle.density, triangle.ray_offset},
                             emitter, from);
  }
  if (emitter.kind == EmitterKind::shape) {
    const EmittingShape& shape = emitters.shapes[emitter.index];
    const SurfacePoint point =
        with_analytic(shape.shape, [&](const auto& kind) { return sample_surface(kind, u); });
    return emitting::towards(emitting::spot_on(shape, point), emitter, from);
  }
  const Ball& ball = geometry.primitives[emitter.index].ball;
  if (length_squared(ball.center - from) <= square(ball.radius)) return {};
  const SphereCone cone(ball.center - from, ball.radius);
  const auto [direction, distance] = cone.sample(u);
  return {direction, distance, emitter.front, 1 / cone.solid_angle()};
}

/// The density with which `sample` picks this point of this face.
inline double pdf(const Emitters& emitters, const Geometry& geometry, const Emitter& emitter,
                  Vec3 from, Vec3 position, uint32_t face) {
  if (emitter.kind == EmitterKind::triangle) {
    const EmittingTriangle& triangle = emitters.triangles[emitter.index];
    return emitting::towards({position, triangle.normal, triangle.density}, emitter, from).pdf;
  }
  if (emitter.kind == EmitterKind::shape) {
    const EmittingShape& shape = emitters.shapes[emitter.index];
    return emitting::towards(
               emitting::spot_on(shape, {shape.shape.local_from_outer.point(position), face}),
               emitter, from)
        .pdf;
  }
  const Ball& ball = geometry.primitives[emitter.index].ball;
  if (length_squared(ball.center - from) <= square(ball.radius)) return 0;
  return 1 / SphereCone(ball.center - from, ball.radius).solid_angle();
}

}  // namespace lancer::kernel
