#pragma once

#include "kernel/geometry/ray_offset.h"
#include "kernel/geometry/shapes/area.h"
#include "kernel/light/light.h"
#include "kernel/light/light_tree.h"

namespace lancer::kernel {

struct EmitterKind {
  static constexpr uint32_t light = 0, ball = 1, shape = 2;
  static constexpr uint32_t triangle = 3, rectangle = 4, disk = 5;  ///< These three are flat.
};

/// A leaf of the light tree.
template <class Float>
struct BasicEmitter {
  using UInt = UIntOf<Float>;

  UInt kind = EmitterKind::light;
  UInt index = 0;     ///< Into the array for its kind.
  UInt place = none;  ///< In the tree, unless it is too slight to be there.
  /// 1 if only a ray can tell what a point of it gives: it is textured, is an operand of a boolean,
  /// or may coincide with another.
  UInt needs_probe = 0;
  UInt is_unseen = 0;  ///< 1 if scattered rays pass through it, and find no light.
  Spectrum<Float> front, back;
};

using Emitter = BasicEmitter<float>;

/// A point on an emitter in the world, with the density per unit of area of having chosen it.
template <class Real>
struct EmitterPoint {
  Vector3<Real> position, normal;  ///< The normal is the front's.
  Real density = 0;
  Real ray_offset = 0;
};

template <class Real>
struct FlatEmitter {
  EmitterPoint<Real> origin;  ///< A corner, or a disk's centre.
  Vector3<Real> edge_u, edge_v;

  EmitterPoint<Real> sample(UIntOf<Real> kind, Vector2<Real> u) const {
    Vector2<Real> along = select(kind == EmitterKind::triangle, uniform_triangle(u), u);
    if (const Mask<Real> is_disk = kind == EmitterKind::disk; any(is_disk))
      along = select(is_disk, uniform_disc(u), along);
    EmitterPoint<Real> point = origin;
    point.position += along.x * edge_u + along.y * edge_v;
    return point;
  }
};

struct ShapeEmitter {
  Shape shape;  ///< Placed in the world.
  Affine world_from_local;
  double volume_scale = 1;

  EmitterPoint<double> point_at(SurfacePoint local) const {
    return with_analytic(shape, [&](const auto& kind) {
      const Vec3 normal = shape.local_from_outer.transposed(
          normalize_or(normal_at(kind, local.p, local.face), {0, 0, 1}));
      const double norm = length(normal);
      const Vec3 position = world_from_local.point(local.p);
      // Nanson's formula: areas grow by the determinant times the length of the carried normal.
      return EmitterPoint<double>{position, normal / norm,
                                  area_density(kind, local.p) / (volume_scale * norm),
                                  point_ray_offset(position, 0.0)};
    });
  }

  EmitterPoint<double> sample(Vec2 u) const {
    return point_at(
        with_analytic(shape, [&](const auto& kind) { return sample_surface(kind, u); }));
  }
};

/// What path mode samples, besides the environments.
struct Emitters {
  /// Lights that every hit samples: the directional ones, and the others if they are few.
  std::span<const uint32_t> every_time;
  LightTree tree;
  std::span<const Emitter> all;
  std::span<const FlatEmitter<double>> flats;
  std::span<const Ball> balls;
  std::span<const ShapeEmitter> shapes;
  /// Where each primitive's emitters start, and each leaf's within its primitive's; or `none`.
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

}  // namespace lancer::kernel
