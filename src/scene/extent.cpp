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

/// Gives `note` the box of each object, of only the shapes that `counts`.
template <class Counts, class Note>
void measure(const Description& scene, Counts counts, Note note) {
  std::vector<Bounds> meshes;
  for (const Mesh& mesh : scene.meshes) meshes.push_back(bounds_of(mesh));
  std::vector<Gathering> open(1);
  const auto add = [&](const Placed& placed, const Bounds& bounds) {
    note(placed.id, bounds);
    open.back().add(bounds);
  };
  traverse(
      scene, placed_root(scene),
      [&](const Placed& placed, const Object& object) {
        if (const auto* group = std::get_if<Group>(&object.content)) {
          open.push_back({group->operation});
        } else if (counts(placed)) {
          add(placed, placed.world_from_object * own_bounds(object.content, meshes));
        }
        return true;
      },
      [&](const Placed& placed, const Group& /*group*/) {
        const Bounds whole = open.back().bounds;
        open.pop_back();
        add(placed, whole);
      });
}

}  // namespace

Bounds extent_of(const Description& scene, const std::set<Id<Material>>& materials) {
  Bounds last;  // The root's.
  measure(
      scene, [&](const Placed& placed) { return materials.contains(placed.finish.front); },
      [&](ObjectId /*id*/, const Bounds& bounds) { last = bounds; });
  return last;
}

std::vector<Bounds> extents_of_objects(const Description& scene) {
  std::vector<Bounds> extents(scene.objects.size());
  measure(
      scene, [](const Placed& /*placed*/) { return true; },
      [&](ObjectId id, const Bounds& bounds) { extents[id.index] = bounds; });
  return extents;
}

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds = merge(bounds, position);
  return bounds;
}

}  // namespace lancer::scene
