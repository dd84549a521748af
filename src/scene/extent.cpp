#include "scene/extent.h"

#include "base/overloaded.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

Bounds around(Vec3 half) { return {-half, half}; }

Bounds own_bounds(const Content& content, const std::vector<Bounds>& meshes) {
  return std::visit(
      Overloaded{[](Sphere sphere) { return around(splat(sphere.radius)); },
                 [](Box box) { return around(0.5 * box.size); },
                 [](Cone cone) {
                   const double radius = std::max(cone.bottom_radius, cone.top_radius);
                   return Bounds{{-radius, -radius, 0}, {radius, radius, cone.height}};
                 },
                 [](Torus torus) {
                   return around(Vec3{torus.radius, torus.radius, 0} + splat(torus.tube_radius));
                 },
                 [](Plane plane) {
                   return plane.is_infinite() ? Bounds{}
                                              : around({plane.width / 2, plane.height / 2, 0});
                 },
                 [](Disk disk) { return around({disk.radius, disk.radius, 0}); },
                 [&](Id<Mesh> mesh) { return meshes[mesh.index]; },
                 [](const auto& /*other*/) { return Bounds{}; }},
      content);
}

/// The box of a group, as its children are met.
struct Gathering {
  Operation operation = Operation::collection;
  Bounds bounds;

  void add(const Bounds& child) {
    if (child.is_empty()) return;
    if (bounds.is_empty() || operation == Operation::collection || operation == Operation::unite) {
      bounds = merge(bounds, child);
    } else if (operation == Operation::intersect) {
      bounds = overlap(bounds, child);
    }
  }
};

}  // namespace

Bounds extent_of(const Description& scene, const std::set<Id<Material>>& materials) {
  std::vector<Bounds> meshes;
  for (const Mesh& mesh : scene.meshes) meshes.push_back(bounds_of(mesh));
  std::vector<Gathering> open(1);
  traverse(
      scene, placed_root(scene),
      [&](const Placed& placed, const Object& object) {
        if (const auto* group = std::get_if<Group>(&object.content)) {
          open.push_back({group->operation});
        } else if (materials.contains(placed.finish.front)) {
          open.back().add(placed.world_from_object * own_bounds(object.content, meshes));
        }
        return true;
      },
      [&](const Placed& /*placed*/, const Group& /*group*/) {
        const Bounds whole = open.back().bounds;
        open.pop_back();
        open.back().add(whole);
      });
  return open[0].bounds;
}

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds = merge(bounds, position);
  return bounds;
}

}  // namespace lancer::scene
