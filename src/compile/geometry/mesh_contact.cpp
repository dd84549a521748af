#include "compile/geometry/mesh_contact.h"

#include "base/disjoint_sets.h"
#include "compile/bvh/builder.h"
#include "kernel/geometry/csg/mesh_spans.h"

namespace lancer::compile {
namespace {

/// A mesh in the world, with a BVH over its triangles.
class PlacedMesh {
 public:
  PlacedMesh(const scene::Mesh& mesh, const Affine& world_from_object, double margin)
      : mesh_(mesh) {
    for (const Vec3& position : mesh.positions)
      points_.push_back(world_from_object.point(position));
    for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      const kernel::Triangle corners = triangle(i);
      const Bounds box = merge(merge(Bounds{corners.a, corners.a}, corners.b), corners.c);
      boxes_.push_back({grow(box, margin), i});
    }
    tree_ = build_bvh(boxes_, nodes_);
  }

  bool is_near(const PlacedMesh& other) const {
    return std::ranges::any_of(other.boxes_, [&](const BvhItem& box) {
      bool is_found = false;
      for_each_overlap(tree_, nodes_, box.bounds, [&](uint32_t /*index*/) { is_found = true; });
      return is_found;
    });
  }

  /// For one that it is not near, so that a point of each piece speaks for that piece.
  bool holds_part_of(const PlacedMesh& other) const {
    DisjointSets pieces(other.points_.size());
    for (const auto& [a, b, c] : other.mesh_.triangles) {
      pieces.join(a, b);
      pieces.join(a, c);
    }
    for (uint32_t i = 0; i < other.points_.size(); ++i) {
      if (pieces.find(i) == i && holds(other.points_[i])) return true;
    }
    return false;
  }

 private:
  kernel::Triangle triangle(uint32_t index) const {
    const auto& [a, b, c] = mesh_.triangles[index];
    return {points_[a], points_[b], points_[c]};
  }

  bool holds(Vec3 point) const {
    const Ray ray{point, normalize(Vec3{1, 2, 3})};
    const kernel::RayView view(ray);
    int winding = 0;
    for_each_along(tree_, nodes_, ray, infinity, [&](uint32_t index) {
      const kernel::MeshCrossing found = view.cross(triangle(index), index);
      if (found.crossing.t > 0) winding += found.turn;
    });
    return mesh_.closure == scene::Closure::unoriented ? winding % 2 != 0 : winding != 0;
  }

  const scene::Mesh& mesh_;
  std::vector<Vec3> points_;
  std::vector<BvhItem> boxes_;
  std::vector<kernel::BvhNode> nodes_;
  kernel::Bvh tree_;
};

}  // namespace

bool MeshContact::may_touch(const Item& a, const Item& b, double margin) {
  const auto mesh_of = [&](const Item& item) -> const scene::Mesh* {
    const auto* id = std::get_if<Id<scene::Mesh>>(&scene_.objects[item.placed.id].content);
    return id != nullptr ? &scene_.meshes[*id] : nullptr;
  };
  const scene::Mesh* mesh_a = mesh_of(a);
  const scene::Mesh* mesh_b = mesh_of(b);
  if (mesh_a == nullptr || mesh_b == nullptr) return true;
  triangles_left_ -= std::ssize(mesh_a->triangles) + std::ssize(mesh_b->triangles);
  if (triangles_left_ < 0) return true;
  const PlacedMesh first(*mesh_a, a.placed.world_from_object, margin + mesh_a->sag);
  const PlacedMesh second(*mesh_b, b.placed.world_from_object, margin + mesh_b->sag);
  return first.is_near(second) || first.holds_part_of(second) || second.holds_part_of(first);
}

}  // namespace lancer::compile
