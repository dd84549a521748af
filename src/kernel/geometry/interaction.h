#pragma once

#include "kernel/geometry/ray_offset.h"
#include "kernel/geometry/shapes/analytic.h"
#include "kernel/scene.h"

namespace lancer::kernel {

/// A hit, described for shading. It is in world space, and normals face the ray.
struct SurfaceInteraction {
  Vec3 position;
  Vec3 geometric_normal;  ///< Of the true surface.
  Vec3 normal;            ///< With a mesh's smoothing and any bump map.
  Vec3 lift;              ///< From a flat triangle to the curve that it stands for.
  Vec2 uv;
  std::array<Vec2f, max_uv_sets - 1> more_uvs;
  Rgba tint{white, 1};  ///< From a mesh's vertex colours.
  double ray_offset = 0;
  uint32_t material = none;
  uint32_t other_side = none;  ///< Its material, unless it is a solid's.
  uint32_t object = none;
  /// If `bounds_medium`, the materials that fill the ray's side and the other; `none` is air.
  uint32_t medium_before = none, medium_after = none;
  bool bounds_medium = false;
  bool is_front = true;
  /// The inside of a solid, with no material of its own. It gives no light in path mode.
  bool is_inner = false;

  Vec2 uv_for(const TextureMap& map) const {
    return map.uv_set == 0 ? uv : widen(more_uvs[map.uv_set - 1]);
  }

  /// Where a new ray starts: with `side` 1 on the side that was hit, with -1 on the other.
  Vec3 offset_origin(double side) const {
    return position + (side * ray_offset) * geometric_normal;
  }

  /// A smoothed or bumped normal can send a ray to the wrong side of the true surface, which would
  /// be a black spot. Such a ray is bent to just skim the surface.
  Ray spawn(Vec3 direction, double side) const {
    constexpr double skim = 1e-3;
    const double height = side * dot(direction, geometric_normal);
    if (height <= 0) direction = normalize(direction + (side * (skim - height)) * geometric_normal);
    return {offset_origin(side), direction};
  }

  /// The shading normal, turned just enough for the ray not to come from behind it.
  Vec3 normal_facing(Vec3 incoming) const {
    constexpr double min_cosine = 1e-3;
    const double cosine = -dot(normal, incoming);
    return cosine > 0 ? normal
                      : normalize_or(normal + (cosine - min_cosine) * incoming, geometric_normal);
  }
};

/// How much of a `SurfaceInteraction` is worked out.
enum class Detail : uint8_t {
  smooth,         ///< The surface, its materials and a mesh's smoothing.
  textured,       ///< And (u, v) and bumps, if the material has a map.
  parameterized,  ///< And (u, v) in any case.
};

namespace describing {

/// The shape that was hit, and the hit point in its space.
struct Site {
  const Shape& shape;
  Affine local_from_world;
  Vec3 point;
  uint32_t face;
};

inline Site site_in(const Shape& shape, const Affine& local_from_world, Vec3 position,
                    uint32_t face) {
  return {shape, local_from_world, local_from_world.point(position), face};
}

/// Sets the outward normal, and adds the shape's share of the clearance.
inline void set_face(const Geometry& geometry, const Site& site, SurfaceInteraction& surface) {
  Vec3 normal;
  double ray_offset = 0;
  if (site.shape.kind == ShapeKind::mesh) {
    const Mesh& mesh = geometry.meshes.meshes[site.shape.index];
    const Triangle triangle = geometry.meshes.triangle(site.face);
    normal = mesh.is_flipped ? -triangle.area_vector() : triangle.area_vector();
    ray_offset =
        triangle_ray_offset(triangle, normal, mesh.tree == none ? float_error : double_error);
    if (mesh.is_instanced) surface.ray_offset += instance_ray_offset(geometry, surface.position);
  } else {
    normal = with_analytic(
        site.shape, [&](const auto& kind) { return normal_at(kind, site.point, site.face); });
  }
  ray_offset += analytic_ray_offset(site.local_from_world, site.point, normal);
  const Vec3 world_normal = site.local_from_world.transposed(normal);
  const double norm = length(world_normal);
  if (norm == 0) return;  // A triangle with no area keeps the normal that it was given.
  surface.geometric_normal = world_normal / norm;
  surface.ray_offset += ray_offset / norm;
}

/// The same for a plane, which as a floor fills much of most pictures.
inline void set_plane(const Affine& local_from_world, SurfaceInteraction& surface) {
  const Vec3 normal{local_from_world.x.z, local_from_world.y.z, local_from_world.z.z};
  const double scale = 1 / length(normal);
  surface.geometric_normal = scale * normal;
  surface.ray_offset += scale * double_error * std::abs(local_from_world.origin.z);
}

inline void smooth(const MeshArrays& meshes, const Site& site, SurfaceInteraction& surface) {
  const Mesh& mesh = meshes.meshes[site.shape.index];
  const Triangle triangle = meshes.triangle(site.face);
  const Vec3 weights = triangle.weights(site.point);
  const std::array<Vec3, 3> normals = meshes.corner_normals(mesh, site.face);
  const Vec3 blend = site.local_from_world.transposed(
      weights.x * normals[0] + weights.y * normals[1] + weights.z * normals[2]);
  const double norm = length(blend);
  if (!(norm > 0)) return;
  const double side = std::copysign(1.0, dot(blend, surface.geometric_normal));
  surface.normal = (side / norm) * blend;
  const Vec3 lift = lift_to_curve(triangle, normals, weights, site.point, side);
  surface.lift = mesh.is_baked() ? lift : inverse(site.local_from_world).vector(lift);
}

inline Parameterization chart_of(const MeshArrays& meshes, const Site& site, uint32_t uv_set) {
  if (site.shape.kind == ShapeKind::mesh) {
    return parameterize(meshes.triangle(site.face),
                        meshes.corner_uvs(meshes.meshes[site.shape.index], site.face, uv_set),
                        site.point);
  }
  return with_analytic(site.shape,
                       [&](const auto& kind) { return parameterize(kind, site.point, site.face); });
}

/// The frame that a mesh's normal map was baked in. Its x is 0 if the mesh gives none.
inline Basis given_tangent_frame(const MeshArrays& meshes, const Site& site,
                                 const Affine& world_from_local, Vec3 normal) {
  if (site.shape.kind != ShapeKind::mesh) return {};
  const Mesh& mesh = meshes.meshes[site.shape.index];
  if (mesh.first_tangent == none) return {};
  const Tangent tangent =
      meshes.tangent_at(mesh, site.face, meshes.triangle(site.face).weights(site.point));
  const Vec3 along = world_from_local.vector(widen(tangent.direction));
  const Vec3 x = normalize_or(along - dot(along, normal) * normal, {});
  return {x, std::copysign(1.0, tangent.sign * determinant(world_from_local)) * cross(normal, x),
          normal};
}

/// Most hits have no such map, and keeping this out of line keeps their code short.
[[gnu::noinline]] inline void perturb_normal(const Scene& scene, const Site& site,
                                             SurfaceInteraction& surface) {
  const Material& material = scene.materials[surface.material];
  const Affine world_from_local = inverse(site.local_from_world);
  const auto chart_in_world = [&](const TextureMap& map) {
    const Parameterization chart = chart_of(scene.geometry.meshes, site, map.uv_set);
    return Parameterization{chart.uv, world_from_local.vector(chart.dpdu),
                            world_from_local.vector(chart.dpdv)};
  };
  const double outward = surface.is_front ? 1 : -1;
  Vec3 normal = outward * surface.normal;
  if (material.normal_map != none) {
    const TextureMap& map = scene.maps[material.normal_map];
    const Parameterization chart = chart_in_world(map);
    const Basis given = given_tangent_frame(scene.geometry.meshes, site, world_from_local, normal);
    normal =
        mapped_normal(map, chart.uv, given.x == Vec3{} ? tangent_frame(map, chart, normal) : given);
  }
  if (material.bump_map != none) {
    const TextureMap& map = scene.maps[material.bump_map];
    const double baked_scale = site.shape.kind == ShapeKind::mesh ? site.shape.size.x : 1;
    normal = bumped(map, chart_in_world(map), normal, baked_scale * mean_scale(world_from_local));
  }
  surface.normal = outward * normal;
}

inline void lay_maps(const Scene& scene, const Site& site, SurfaceInteraction& surface) {
  const MeshArrays& meshes = scene.geometry.meshes;
  const Material& material = scene.materials[surface.material];
  surface.uv = chart_of(meshes, site, 0).uv;
  for (uint32_t set = 1; set < material.uv_sets; ++set)
    surface.more_uvs[set - 1] = narrow(chart_of(meshes, site, set).uv);
  if (material.vertex_colors != VertexColors::nothing && site.shape.kind == ShapeKind::mesh) {
    const Mesh& mesh = meshes.meshes[site.shape.index];
    if (mesh.first_color != none)
      surface.tint =
          meshes.color_at(mesh, site.face, meshes.triangle(site.face).weights(site.point));
    if (material.vertex_colors == VertexColors::srgb_diffuse)
      surface.tint.rgb = linear_from_srgb(surface.tint.rgb);
  }
  if (material.bump_map != none || material.normal_map != none)
    perturb_normal(scene, site, surface);
}

inline void set_part_materials(const Scene& scene, const Primitive& primitive,
                               SurfaceInteraction& surface) {
  surface.material = surface.is_front || !scene.two_sided ? primitive.front : primitive.back;
  surface.other_side = surface.is_front ? primitive.back : primitive.front;
  surface.is_inner =
      !surface.is_front && primitive.has_inside && surface.material == primitive.front;
  surface.object = primitive.object;
  surface.bounds_medium = primitive.holds_medium;
  surface.medium_before = surface.is_front ? primitive.front_medium : primitive.front;
  surface.medium_after = surface.is_front ? primitive.front : primitive.front_medium;
}

inline void set_solid_materials(const Scene& scene, const Primitive& primitive, const Hit& hit,
                                SurfaceInteraction& surface) {
  const SolidArrays& solids = scene.geometry.solids;
  const Leaf& leaf = solids.leaves[hit.leaf];
  surface.is_front = hit.after != none && hit.leaf != hit.before;
  const Leaf& painter =
      leaf.front != none ? leaf : solids.leaves[hit.after != none ? hit.after : hit.before];
  surface.material = surface.is_front || !scene.two_sided ? painter.front : painter.back;
  surface.is_inner = !surface.is_front && surface.material == painter.front;
  surface.object = leaf.object;
  surface.bounds_medium = primitive.holds_medium;
  if (hit.before != none) surface.medium_before = solids.leaves[hit.before].front;
  if (hit.after != none) surface.medium_after = solids.leaves[hit.after].front;
}

}  // namespace describing

inline SurfaceInteraction compute_interaction(const Scene& scene, const Ray& ray, double distance,
                                              const Hit& hit, Detail detail) {
  using namespace describing;  // NOLINT(google-build-using-namespace)
  const Geometry& geometry = scene.geometry;
  const Primitive& primitive = geometry.primitives[hit.primitive];
  SurfaceInteraction surface{.position = ray.at(distance), .geometric_normal = -ray.direction};
  surface.ray_offset = geometry.min_ray_offset + point_ray_offset(surface.position, distance);

  const bool in_solid = hit.leaf != none;
  const Shape& shape = in_solid ? geometry.solids.leaves[hit.leaf].shape : primitive.shape;
  const auto site = [&] {
    return site_in(shape,
                   in_solid ? shape.local_from_outer * primitive.shape.local_from_outer
                            : shape.local_from_outer,
                   surface.position, hit.face);
  };

  const Mesh* mesh = shape.kind == ShapeKind::mesh ? &geometry.meshes.meshes[shape.index] : nullptr;
  if (mesh != nullptr && mesh->is_baked()) {
    const Triangle triangle = geometry.meshes.triangle(hit.face);
    surface.geometric_normal =
        normalize_or(mesh->is_flipped ? -triangle.area_vector() : triangle.area_vector(),
                     surface.geometric_normal);
    surface.ray_offset += triangle_ray_offset(triangle, surface.geometric_normal, float_error);
  } else if (primitive.ball.radius > 0) {
    surface.geometric_normal =
        normalize_or(surface.position - primitive.ball.center, surface.geometric_normal);
    surface.ray_offset += double_error * primitive.ball.radius;
  } else if (!in_solid && shape.kind == ShapeKind::rectangle) {
    set_plane(shape.local_from_outer, surface);
  } else {
    set_face(geometry, site(), surface);
  }
  const double facing = -dot(surface.geometric_normal, ray.direction);
  surface.is_front = !std::signbit(facing);
  // Copying one member whole to the other would wait for its parts to reach memory.
  const auto [x, y, z] = std::copysign(1.0, facing) * surface.geometric_normal;
  surface.geometric_normal = {x, y, z};
  surface.normal = {x, y, z};
  in_solid ? set_solid_materials(scene, primitive, hit, surface)
           : set_part_materials(scene, primitive, surface);

  if (mesh != nullptr && mesh->first_normal != none) smooth(geometry.meshes, site(), surface);
  if (detail == Detail::parameterized ||
      (detail == Detail::textured && scene.materials[surface.material].has_maps)) {
    lay_maps(scene, site(), surface);
  }
  return surface;
}

/// Whether one of its sides is not there at all, as the back of a glTF face may not be.
inline bool is_single_sided(const Scene& scene, const SurfaceInteraction& surface) {
  return surface.other_side != none && surface.other_side != surface.material &&
         (scene.materials[surface.material].alpha == 0) !=
             (scene.materials[surface.other_side].alpha == 0);
}

/// The index of refraction on the ray's side divided by that on the other. An open surface has
/// air in front of it and its material behind.
inline double relative_index(const Scene& scene, const SurfaceInteraction& surface) {
  const auto index = [&](uint32_t medium) -> double {
    if (medium == none) return 1;
    const Material& material = scene.materials[medium];
    return material.is_thin || is_black(material.transparent) ? 1 : material.refraction_index;
  };
  if (scene.materials[surface.material].is_interface)
    return surface.is_front ? 1 / index(surface.material) : index(surface.material);
  return index(surface.medium_before) / index(surface.medium_after);
}

}  // namespace lancer::kernel
