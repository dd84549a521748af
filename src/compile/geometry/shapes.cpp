#include "compile/geometry/shapes.h"

#include <bit>

#include "base/overloaded.h"

namespace lancer::compile {
namespace {

using kernel::ShapeKind;

/// Around a disc of radius 1 in the frame's xy plane, from its centre.
Vec3 disc_reach(const Affine& frame) {
  const Vec3 squared = frame.x * frame.x + frame.y * frame.y;
  return {std::sqrt(squared.x), std::sqrt(squared.y), std::sqrt(squared.z)};
}

Vec3 ball_reach(const Affine& frame) {
  const Vec3 squared = frame.x * frame.x + frame.y * frame.y + frame.z * frame.z;
  return {std::sqrt(squared.x), std::sqrt(squared.y), std::sqrt(squared.z)};
}

Bounds around(Vec3 center, Vec3 reach) { return {center - reach, center + reach}; }

double half_side(double side) { return side == 0 ? infinity : side / 2; }

}  // namespace

bool is_closed(const scene::Description& scene, const scene::Object& object, bool as_operand) {
  if (std::holds_alternative<scene::Plane>(object.content)) return as_operand;
  if (std::holds_alternative<scene::Disk>(object.content)) return false;
  const auto* mesh = std::get_if<Id<scene::Mesh>>(&object.content);
  return mesh == nullptr || is_closed(scene.meshes[*mesh].closure);
}

kernel::Shape analytic_shape(const scene::Object& object, const Affine& outer_from_object,
                             bool as_operand) {
  const auto shape = [&](ShapeKind kind, Vec3 size) {
    return kernel::Shape{
        .local_from_outer = inverse(outer_from_object), .size = size, .kind = kind};
  };
  return std::visit(
      Overloaded{[&](scene::Sphere sphere) { return shape(ShapeKind::sphere, {sphere.radius}); },
                 [&](scene::Box box) { return shape(ShapeKind::box, 0.5 * box.size); },
                 [&](scene::Cone cone) {
                   return shape(ShapeKind::cone,
                                {cone.bottom_radius, cone.top_radius, cone.height});
                 },
                 [&](scene::Torus torus) {
                   return shape(ShapeKind::torus, {torus.radius, torus.tube_radius});
                 },
                 [&](scene::Plane plane) {
                   return shape(as_operand ? ShapeKind::half_space : ShapeKind::rectangle,
                                {half_side(plane.width), half_side(plane.height)});
                 },
                 [&](scene::Disk disk) {
                   return shape(ShapeKind::disk, {disk.radius, disk.inner_radius});
                 },
                 [](const auto&) { return kernel::Shape{}; }},
      object.content);
}

kernel::Ball ball_of(const scene::Object& object, const Affine& world_from_object) {
  const auto* sphere = std::get_if<scene::Sphere>(&object.content);
  if (sphere == nullptr || !is_similarity(world_from_object)) return {};
  return {world_from_object.origin, sphere->radius * length(world_from_object.x)};
}

HalfSpace below_plane(const Affine& outer_from_plane) {
  Vec3 normal = normalize(cross(outer_from_plane.x, outer_from_plane.y));
  if (dot(normal, outer_from_plane.z) < 0) normal = -normal;
  // A quarter turn leaves dust in the other components, which would make every box infinite.
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) < 1e-15) normal.set(axis, 0);
  }
  return {normal, dot(normal, outer_from_plane.origin)};
}

ShapeBounds::ShapeBounds(const scene::Description& scene) {
  for (const scene::Mesh& mesh : scene.meshes) {
    Bounds& bounds = mesh_bounds_.emplace_back();
    for (const auto& triangle : mesh.triangles) {
      for (const uint32_t vertex : triangle) bounds = merge(bounds, mesh.positions[vertex]);
    }
  }
}

Bounds ShapeBounds::operator()(const scene::Object& object, const Affine& outer_from_object,
                               bool as_operand) const {
  const Affine& frame = outer_from_object;
  return std::visit(
      Overloaded{
          [&](scene::Sphere sphere) {
            return sphere.radius > 0 ? around(frame.origin, sphere.radius * ball_reach(frame))
                                     : Bounds{};
          },
          [&](scene::Box box) {
            return min_component(box.size) > 0 ? frame * around({}, 0.5 * box.size) : Bounds{};
          },
          [&](scene::Cone cone) {
            if (cone.height == 0 || cone.bottom_radius + cone.top_radius == 0) return Bounds{};
            return merge(
                around(frame.origin, cone.bottom_radius * disc_reach(frame)),
                around(frame.point({0, 0, cone.height}), cone.top_radius * disc_reach(frame)));
          },
          [&](scene::Torus torus) {
            if (torus.tube_radius == 0) return Bounds{};
            return around(frame.origin,
                          torus.radius * disc_reach(frame) + torus.tube_radius * ball_reach(frame));
          },
          [&](scene::Plane plane) {
            if (as_operand) return overlap(Bounds::everything(), below_plane(frame));
            return frame * around({}, {half_side(plane.width), half_side(plane.height), 0});
          },
          [&](scene::Disk disk) {
            return disk.radius > disk.inner_radius
                       ? around(frame.origin, disk.radius * disc_reach(frame))
                       : Bounds{};
          },
          [&](Id<scene::Mesh> mesh) { return frame * of_mesh(mesh); },
          [](const auto&) { return Bounds{}; }},
      object.content);
}

uint32_t rank(RankClass rank_class, const Bounds& bounds) {
  // Positive floats sort as their bits do.
  const auto size = std::bit_cast<uint32_t>(static_cast<float>(bounds.diagonal()));
  return static_cast<uint32_t>(rank_class) << kernel::rank_size_bits | size >> 1U;
}

Optics optics_of(const scene::Description& scene, scene::Finish finish) {
  const auto is_clear = [&](Id<scene::Material> id) {
    return id && scene.materials[id].lets_light_through();
  };
  if (!finish.front && !finish.back) return {};
  const scene::Material& inside = scene.materials[finish.front.value_or(finish.back)];
  if (inside.model == MaterialModel::volume) return {.is_clear = true, .has_volume = true};
  Optics optics{
      .is_clear = is_clear(finish.front) || is_clear(finish.back),
      .is_medium = inside.has_subsurface() || (inside.layers->diffuse_transmission > 0 &&
                                               !inside.is_thin && !is_black(inside.absorption)),
      .has_surface = true,
      .must_stay_whole = inside.has_subsurface() || inside.edge_radius > 0};
  if (!optics.is_clear) return optics;
  if (inside.is_interface) {
    const scene::Material& outside = scene.materials[finish.back.value_or(finish.front)];
    optics.separates_media = !is_black(inside.absorption + outside.absorption) ||
                             inside.has_medium() || outside.has_medium();
    return optics;
  }
  const auto has_alpha = [&](Id<scene::Material> id) {
    if (!id || scene.materials[id].alpha == 0) return false;
    const scene::Material& side = scene.materials[id];
    return side.alpha < 1 || side.alpha_map ||
           side.vertex_colors == VertexColors::diffuse_and_alpha;
  };
  optics.is_medium |=
      !is_black(inside.transparent) && !inside.is_thin &&
      (inside.refraction_index != 1 || !is_black(inside.absorption) || inside.has_medium());
  optics.has_alpha = has_alpha(finish.front) || has_alpha(finish.back);
  return optics;
}

}  // namespace lancer::compile
