#pragma once

#include <optional>

#include "kernel/geometry/exact_site.h"
#include "kernel/geometry/mesh_site.h"
#include "kernel/geometry/surface_maps.h"

// From a hit to its `SurfaceInteraction`. Meshes, and balls and planes that have no map, are done
// for many rays at once. All else is done for one.

namespace lancer::kernel {
namespace interacting {

/// What is on each side of a primitive that is not a solid.
template <class UInt>
struct Sides {
  UInt front = 0, back = 0, object = 0, front_medium = 0, holds_medium = 0, has_inside = 0;
};

inline Sides<uint32_t> sides_of(const Primitive& p) {
  return {
      p.front, p.back, p.object, p.front_medium, p.holds_medium ? 1U : 0, p.has_inside ? 1U : 0};
}

template <class UInt>
struct MeshPrimitive {
  MeshLayout<UInt> layout;
  Sides<UInt> sides;
};

template <class Real>
inline void set_position(const Geometry& geometry, const Ray3<Real>& ray, Real t,
                         BasicInteraction<Real>& surface) {
  surface.position = ray.at(t);
  surface.geometric_normal = -ray.direction;
  surface.ray_offset = geometry.min_ray_offset + point_ray_offset(surface.position, t);
}

template <class Real>
inline void face_ray(Vector3<Real> direction, BasicInteraction<Real>& surface) {
  const Real side = copysign(Real(1), -dot(surface.geometric_normal, direction));
  surface.is_front = side > 0;
  // Copying one member whole to the other would wait for its parts to reach memory.
  const auto [x, y, z] = side * surface.geometric_normal;
  surface.geometric_normal = {x, y, z};
  surface.normal = {x, y, z};
}

template <class Real>
inline void set_materials(const Scene& scene, const Sides<UIntOf<Real>>& sides,
                          BasicInteraction<Real>& surface) {
  const Mask<Real> is_front = surface.is_front;
  surface.material = select(is_front || !scene.two_sided, sides.front, sides.back);
  surface.part = surface.material;
  surface.other_side = select(is_front, sides.back, sides.front);
  surface.is_inner = !is_front && sides.has_inside != 0U && surface.material == sides.front;
  surface.object = sides.object;
  surface.bounds_medium = sides.holds_medium != 0U;
  surface.medium_before = select(is_front, sides.front_medium, sides.front);
  surface.medium_after = select(is_front, sides.front, sides.front_medium);
}

inline void set_solid_materials(const Scene& scene, const Hit& hit, SurfaceInteraction& surface) {
  const SolidArrays& solids = scene.geometry.solids;
  const Leaf& leaf = solids.leaves[hit.leaf];
  surface.is_front = hit.after != none && hit.leaf != hit.before;
  const Leaf& painter =
      leaf.front != none ? leaf : solids.leaves[hit.after != none ? hit.after : hit.before];
  surface.material = surface.is_front || !scene.two_sided ? painter.front : painter.back;
  surface.part = surface.material;
  surface.is_inner = !surface.is_front && surface.material == painter.front;
  surface.object = leaf.object;
  surface.bounds_medium = scene.geometry.primitives[hit.primitive].holds_medium;
  if (hit.before != none) surface.medium_before = solids.leaves[hit.before].front;
  if (hit.after != none) surface.medium_after = solids.leaves[hit.after].front;
}

template <class Real, class Site, class SetMaterials>
inline void finish(const Scene& scene, const Site& site, Vector3<Real> direction, Detail detail,
                   SetMaterials set_materials, BasicInteraction<Real>& surface) {
  site.set_face(surface);
  face_ray(direction, surface);
  set_materials();
  site.smooth(surface);
  apply_maps(scene, site, direction, detail, surface);
}

}  // namespace interacting

/// Which of the functions below a hit needs.
enum class HitKind : uint8_t { mesh, plain, exact };

inline HitKind kind_of_hit(const Scene& scene, const Primitive& primitive, Detail detail) {
  if (primitive.shape.kind == ShapeKind::mesh) return HitKind::mesh;
  const bool is_plain =
      (primitive.is_ball() || is_flat(primitive.shape.kind)) && detail != Detail::parameterized &&
      !scene.materials[primitive.front].has_maps && !scene.materials[primitive.back].has_maps;
  return is_plain ? HitKind::plain : HitKind::exact;
}

template <class Real>
inline BasicInteraction<Real> mesh_interaction(const Scene& scene, const Ray3<Real>& ray, Real t,
                                               UIntOf<Real> primitive, UIntOf<Real> face,
                                               Detail detail, FloatOf<Real> footprint) {
  using namespace interacting;  // NOLINT(google-build-using-namespace)
  const Geometry& geometry = scene.geometry;
  const auto mesh = look_up_each(primitive, [&](uint32_t i) {
    const Primitive& found = geometry.primitives[i];
    return MeshPrimitive<uint32_t>{layout_of(geometry.meshes, found.shape.index), sides_of(found)};
  });
  std::optional<Affine3<Real>> local_from_world;
  if (any(mesh.layout.is(MeshLayout<uint32_t>::instanced))) {
    local_from_world = look_up_each(
        primitive, [&](uint32_t i) { return geometry.primitives[i].shape.local_from_outer; });
  }
  BasicInteraction<Real> surface{.footprint = footprint, .primitive = primitive};
  set_position(geometry, ray, t, surface);
  const MeshSite<Real> site(geometry, mesh.layout, face, surface.position,
                            local_from_world ? &*local_from_world : nullptr);
  finish(
      scene, site, ray.direction, detail, [&] { set_materials(scene, mesh.sides, surface); },
      surface);
  return surface;
}

/// Balls and planes are the commonest exact shapes, and a floor fills much of most pictures.
template <class Real>
inline BasicInteraction<Real> plain_interaction(const Scene& scene, const Ray3<Real>& ray, Real t,
                                                UIntOf<Real> primitive) {
  using namespace interacting;  // NOLINT(google-build-using-namespace)
  const std::span<const Primitive> primitives = scene.geometry.primitives;
  // A ball's centre and radius, or a plane's normal and minus its offset, both to some scale.
  const BasicBall<Real> shape = look_up_each(primitive, [&](uint32_t i) {
    const Affine& map = primitives[i].shape.local_from_outer;
    return primitives[i].is_ball() ? primitives[i].ball
                                   : Ball{{map.x.z, map.y.z, map.z.z}, -std::abs(map.origin.z)};
  });
  BasicInteraction<Real> surface{.primitive = primitive};
  set_position(scene.geometry, ray, t, surface);
  const Vector3<Real> normal =
      select(shape.radius > 0, surface.position - shape.center, shape.center);
  const Real scale = 1 / length(normal);
  surface.geometric_normal = select(scale < infinity, scale * normal, surface.geometric_normal);
  surface.ray_offset +=
      position_error<Real> * select(shape.radius > 0, shape.radius, -scale * shape.radius);
  face_ray(ray.direction, surface);
  set_materials(scene, look_up_each(primitive, [&](uint32_t i) { return sides_of(primitives[i]); }),
                surface);
  return surface;
}

inline SurfaceInteraction exact_interaction(const Scene& scene, const Ray& ray, double t,
                                            const Hit& hit, Detail detail, float footprint) {
  using namespace interacting;  // NOLINT(google-build-using-namespace)
  const Geometry& geometry = scene.geometry;
  const Primitive& primitive = geometry.primitives[hit.primitive];
  const bool in_solid = hit.leaf != none;
  const Shape& shape = in_solid ? geometry.solids.leaves[hit.leaf].shape : primitive.shape;
  const Affine local_from_world =
      in_solid ? shape.local_from_outer * primitive.shape.local_from_outer : shape.local_from_outer;
  SurfaceInteraction surface{.footprint = footprint, .primitive = hit.primitive};
  set_position(geometry, ray, t, surface);
  const auto materials = [&] {
    in_solid ? set_solid_materials(scene, hit, surface)
             : set_materials(scene, sides_of(primitive), surface);
  };
  if (shape.kind == ShapeKind::mesh) {
    const MeshSite<double> site(geometry, layout_of(geometry.meshes, shape.index), hit.face,
                                surface.position, &local_from_world);
    finish(scene, site, ray.direction, detail, materials, surface);
  } else {
    finish(scene, ExactSite(shape, local_from_world, surface.position, hit.face), ray.direction,
           detail, materials, surface);
  }
  return surface;
}

/// As `set_lane`, which cannot take a struct of mixed members.
template <class Real>
inline void set_interaction(BasicInteraction<Real>& lanes, int i, const SurfaceInteraction& one,
                            const Scene& scene) {
  set_lane(lanes.position, i, one.position);
  set_lane(lanes.geometric_normal, i, one.geometric_normal);
  set_lane(lanes.normal, i, one.normal);
  set_lane(lanes.lift, i, one.lift);
  set_lane(lanes.uv, i, one.uv);
  set_lane(lanes.ray_offset, i, one.ray_offset);
  set_lane(lanes.tint, i, one.tint);
  set_lane(lanes.material, i, one.material);
  set_lane(lanes.part, i, one.part);
  set_lane(lanes.other_side, i, one.other_side);
  set_lane(lanes.medium_before, i, one.medium_before);
  set_lane(lanes.medium_after, i, one.medium_after);
  set_lane(lanes.bounds_medium, i, one.bounds_medium);
  set_lane(lanes.is_front, i, one.is_front);
  set_lane(lanes.is_inner, i, one.is_inner);
  for (size_t k = 0; k < one.more_uvs.size(); ++k) set_lane(lanes.more_uvs[k], i, one.more_uvs[k]);
  if (scene.has_footprints) set_lane(lanes.uv_footprints, i, one.uv_footprints);
  if (scene.layers.empty()) return;
  set_lane(lanes.coat_normal, i, one.coat_normal);
  set_lane(lanes.tangent, i, one.tangent);
}

/// For a `Real` that is a float, in which the position is then rounded. A GPU compiles a copy for
/// each kernel, so those that only trace had better not get the code of textures.
template <Detail detail, class Real>
[[gnu::noinline]] BasicInteraction<Real> narrowed_exact_interaction(const Scene& scene,
                                                                    Ray3<Real> ray, Real t, Hit hit,
                                                                    FloatOf<Real> footprint) {
  BasicInteraction<Real> surface{.footprint = footprint, .primitive = hit.primitive};
  set_interaction(
      surface, 0,
      exact_interaction(scene, lane(ray, 0), lane(t, 0), hit, detail, lane(footprint, 0)), scene);
  surface.ray_offset += point_ray_offset(surface.position, t);
  return surface;
}

/// For one ray.
template <class Real = double>
inline BasicInteraction<Real> compute_interaction(const Scene& scene, const Ray3<Real>& ray,
                                                  std::type_identity_t<Real> t, const Hit& hit,
                                                  Detail detail, FloatOf<Real> footprint) {
  switch (kind_of_hit(scene, scene.geometry.primitives[hit.primitive], detail)) {
    case HitKind::mesh:
      return mesh_interaction(scene, ray, t, hit.primitive, hit.face, detail, footprint);
    case HitKind::plain:
      return plain_interaction(scene, ray, t, hit.primitive);
    case HitKind::exact:
      break;
  }
  if constexpr (PlainValue<Real>) {
    return exact_interaction(scene, ray, t, hit, detail, footprint);
  } else {
    return detail == Detail::smooth
               ? narrowed_exact_interaction<Detail::smooth>(scene, ray, t, hit, footprint)
               : narrowed_exact_interaction<Detail::textured>(scene, ray, t, hit, footprint);
  }
}

/// For a ray that is no wider than the camera's.
template <class Real = double>
inline BasicInteraction<Real> compute_interaction(const Scene& scene, const Ray3<Real>& ray,
                                                  std::type_identity_t<Real> t, const Hit& hit,
                                                  Detail detail) {
  return compute_interaction(scene, ray, t, hit, detail, ray_footprint(scene, ray, t));
}

}  // namespace lancer::kernel
