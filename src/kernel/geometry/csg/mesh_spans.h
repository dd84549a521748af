#pragma once

#include <algorithm>
#include <bit>

#include "kernel/geometry/csg/solid.h"
#include "kernel/geometry/shapes/mesh.h"
#include "kernel/sort.h"

namespace lancer::kernel {

struct MeshCrossing {
  Crossing crossing;
  int turn = 0;  ///< +1 through a front face, -1 through a back face.
};

/// Sees triangles down a ray, which becomes the point (0, 0). Triangles that share an edge compute
/// the same number for it, so a ray passes through exactly one of them (after Woop et al.,
/// "Watertight Ray/Triangle Intersection", 2013, with a rule for rays exactly on an edge).
class RayView {
 public:
  explicit RayView(const Ray& ray) : origin_(ray.origin) {
    const int z = largest_axis(abs(ray.direction));
    const int x = (z + 1) % 3;
    const int y = (z + 2) % 3;
    along_ = unit_axis(z) / ray.direction[z];
    right_ = unit_axis(x) - ray.direction[x] * along_;
    up_ = unit_axis(y) - ray.direction[y] * along_;
  }

  /// Its fused steps are spelled out, so that a vertex gives the same bits in each triangle.
  Vec2 project(Vec3 p) const {
    const Vec3 q = p - origin_;
    const auto measure = [&](Vec3 axis) {
      return std::fma(axis.x, q.x, std::fma(axis.y, q.y, axis.z * q.z));
    };
    return {measure(right_), measure(up_)};
  }

  /// `turn` is 0 for a miss.
  MeshCrossing cross(const Triangle& triangle, uint32_t index) const {
    const Vec2 a = project(triangle.a);
    const Vec2 b = project(triangle.b);
    const Vec2 c = project(triangle.c);
    const Vec3 weights{area(b, c), area(c, a), area(a, b)};
    // Most triangles are plainly missed, and one branch is easier to predict than three.
    if (min_component(weights) * max_component(weights) < 0) return {};
    const int side = sign(weights.x, b, c);
    if (side == 0 || side != sign(weights.y, c, a) || side != sign(weights.z, a, b)) return {};
    const Vec3 depths{dot(triangle.a - origin_, along_), dot(triangle.b - origin_, along_),
                      dot(triangle.c - origin_, along_)};
    const double t = dot(weights, depths) / (weights.x + weights.y + weights.z);
    return {{std::isfinite(t) ? t : depths.x, index}, max_component(along_) > 0 ? -side : side};
  }

 private:
  /// Kahan's difference of products has the exact sign, whichever way round the edge is given.
  static double area(Vec2 p, Vec2 q) {
    const double product = p.y * q.x;
    return std::fma(p.x, q.y, -product) + std::fma(-p.y, q.x, product);
  }

  /// A ray exactly on an edge is taken to be a hair to one side, the same for all edges.
  static int sign(double area, Vec2 p, Vec2 q) {
    if (area == 0) area = p.y != q.y ? p.y - q.y : q.x - p.x;
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
  }

  Vec3 origin_;
  Vec3 right_, up_;
  Vec3 along_;  ///< Measures t.
};

/// Emits the spans farthest first. Counting crossings from the far end, where the ray is surely
/// outside, tells whether it starts inside.
template <class Emit>
void spans_between(std::span<MeshCrossing> crossings, bool is_oriented, Emit emit) {
  sort_by(crossings, [](const MeshCrossing& c) { return -c.crossing.t; });
  int winding = 0;
  Crossing exit;
  for (const auto& [crossing, turn] : crossings) {
    if (winding == 0) exit = crossing;
    winding = is_oriented ? winding - turn : 1 - winding;
    if (winding == 0) emit(Span{crossing, exit});
  }
  if (winding != 0) emit(Span{.exit = exit});
}

/// Emits the spans of a closed mesh that end after `from`. Returns false if `room` is too small.
template <class Boxes, class Emit>
bool mesh_spans(const MeshArrays& meshes, const SolidArrays& solids, const Mesh& mesh,
                const Ray& ray, double from, std::span<MeshCrossing> room, Emit emit) {
  const Bvh& tree = solids.mesh_trees[mesh.tree];
  BvhRay box_ray;
  if (!approach(tree, ray, from, infinity, box_ray)) return true;
  const RayView view(ray);
  size_t count = 0;
  std::array<uint32_t, Bvh::stack_size> stack;
  stack[0] = tree.root;
  for (int top = 1; top > 0;) {
    const uint32_t next = stack[--top];
    if ((next & BvhNode::leaf_bit) == 0) {
      const BvhNode& node = solids.nodes[next];
      BoxEntries entries;
      uint32_t entered = Boxes::enter(node, box_ray, 0, static_cast<float>(infinity), entries);
      for (; entered != 0; entered &= entered - 1)
        stack[top++] = node.children[std::countr_zero(entered)];
      continue;
    }
    const uint32_t index = mesh.first_triangle + (next & ~BvhNode::leaf_bit);
    const MeshCrossing found = view.cross(meshes.triangle(index), index);
    if (found.turn == 0 || found.crossing.t < from) continue;
    if (count == room.size()) return false;
    room[count++] = found;
  }
  spans_between(room.first(count), mesh.is_oriented, emit);
  return true;
}

}  // namespace lancer::kernel
