#include "device/cuda/bvh_packing.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <tbb/parallel_for.h>

#include "device/cpu/accelerator.h"
#include "device/cuda/node_packing.h"
#include "kernel/geometry/intersection.h"

namespace lancer::cuda {
namespace {

using cpu::TriangleLeaf;

/// The CPU tests up to 16 triangles at once. A card tests them in turn, so a leaf with more than
/// this becomes a node.
constexpr size_t max_leaf_size = 2;

PackedTree tree_of(const Bounds& bounds, Vec3 origin, uint32_t root) {
  if (bounds.is_empty()) return {};
  return {{bounds.center(), bounds.diagonal() / 2}, origin, root};
}

std::span<ChildBox> children_of(const BvhNode& node, std::array<ChildBox, BvhNode::width>& room) {
  size_t count = 0;
  for (int i = 0; i < BvhNode::width; ++i) {
    const auto& planes = node.planes;
    if (node.children[i] == none) continue;
    room[count++] = {
        {{planes[0][i], planes[2][i], planes[4][i]}, {planes[1][i], planes[3][i], planes[5][i]}},
        node.children[i]};
  }
  return std::span(room).first(count);
}

bool holds_triangles(uint32_t child) {
  return child >= BvhNode::leaf_bit && (child & MeshInstance::leaf_bit) == 0;
}

size_t triangle_count(const TriangleLeaf& leaf) {
  return leaf.size() - (std::isnan(leaf.row(0)[leaf.size() - 1]) ? 1 : 0);
}

void copy_triangles(const TriangleLeaf& leaf, std::span<PackedTriangle> to) {
  for (size_t i = 0; i < to.size(); ++i) {
    const auto corner = [&](size_t k) {
      return Vec3f{leaf.row(k)[i], leaf.row(3 + k)[i], leaf.row(6 + k)[i]};
    };
    to[i] = {corner(0), corner(1), corner(2),
             std::bit_cast<uint32_t>(leaf.row(TriangleLeaf::face_row)[i]),
             std::bit_cast<uint32_t>(leaf.row(TriangleLeaf::tag_row)[i])};
  }
}

Bounds bounds_of(std::span<const PackedTriangle> triangles) {
  Bounds all;
  for (const PackedTriangle& each : triangles)
    all = merge(merge(merge(all, widen(each.a)), widen(each.b)), widen(each.c));
  return all;
}

/// Pairs up triangles, each with the one that makes the smallest box. Those are mostly the halves
/// of a quad.
void pair_up(std::span<PackedTriangle> triangles) {
  for (; triangles.size() > 2; triangles = triangles.subspan(2)) {
    const Bounds first = bounds_of(triangles.first(1));
    std::swap(triangles[1],
              *std::ranges::min_element(triangles.subspan(1), {}, [&](const PackedTriangle& other) {
                return merge(first, bounds_of({&other, 1})).half_area();
              }));
  }
}

/// Where the next of each goes.
struct Cursor {
  size_t node = 0, triangle = 0;
};

uint32_t leaf_of(size_t first, size_t count) {
  return BvhNode::leaf_bit | first << PackedTriangle::count_bits | (count - 1);
}

/// Returns what stands for the leaf in its parent. Split triangles reach out of its `bounds`.
uint32_t pack_leaf(const TriangleLeaf& leaf, const Bounds& bounds, std::span<PackedNode> nodes,
                   std::span<PackedTriangle> triangles, Cursor& next) {
  const size_t first = next.triangle;
  const std::span<PackedTriangle> own = triangles.subspan(first, triangle_count(leaf));
  next.triangle += own.size();
  copy_triangles(leaf, own);
  if (own.size() <= max_leaf_size) return leaf_of(first, own.size());

  pair_up(own);
  // A node's margin is in its own steps, and a ray's rounding is in those of the whole leaf.
  const double margin = 0x1p-20 * bounds.magnitude();
  std::array<ChildBox, BvhNode::width> children;
  size_t count = 0;
  for (size_t i = 0; i < own.size(); i += max_leaf_size) {
    const std::span<PackedTriangle> pair = own.subspan(i, std::min(max_leaf_size, own.size() - i));
    const Bounds clipped = overlap(grow(bounds_of(pair), margin), bounds);
    children[count++] = {clipped.is_empty() ? bounds : clipped, leaf_of(first + i, pair.size())};
  }
  nodes[next.node] = pack_node(std::span(children).first(count));
  return next.node++;
}

}  // namespace

PackedAccelerator::PackedAccelerator(const cpu::Accelerator& accelerator) {
  pack_meshes(accelerator);
  pack_shapes(accelerator, PackedBvhs::opaque);
  pack_shapes(accelerator, PackedBvhs::clear);
  view_.nodes = nodes_;
  view_.triangles = triangles_;
  view_.instances = instances_;
  view_.prototypes = prototypes_;
  view_.max_gates = accelerator.geometry().max_gates;
}

/// Each node keeps its index, and those that were leaves come after.
void PackedAccelerator::pack_meshes(const cpu::Accelerator& accelerator) {
  const cpu::MeshBvhs& meshes = accelerator.meshes();
  std::vector<Cursor> starts;
  Cursor end{meshes.nodes.size(), 0};
  for (const BvhNode& node : meshes.nodes) {
    starts.push_back(end);
    for (const uint32_t child : node.children) {
      if (!holds_triangles(child)) continue;
      const size_t count = triangle_count({meshes.leaves.data(), child});
      end = {end.node + (count > max_leaf_size ? 1 : 0), end.triangle + count};
    }
  }
  nodes_.resize(end.node);
  triangles_.resize(end.triangle);

  tbb::parallel_for(size_t{0}, meshes.nodes.size(), [&](size_t i) {
    std::array<ChildBox, BvhNode::width> room;
    const std::span<ChildBox> children = children_of(meshes.nodes[i], room);
    for (auto& [bounds, child] : children) {
      if (holds_triangles(child))
        child = pack_leaf({meshes.leaves.data(), child}, bounds, nodes_, triangles_, starts[i]);
    }
    nodes_[i] = pack_node(children);
  });

  instances_ = meshes.instances;
  for (const Bvh& prototype : meshes.prototypes)
    prototypes_.push_back(tree_of(prototype.bounds, {}, prototype.root));
  view_.meshes = tree_of(meshes.bounds, accelerator.geometry().mesh_origin, none);
  for (size_t i = 0; i < meshes.roots.size(); ++i) {
    auto& roots =
        view_.layers[i < meshes.opaque_roots ? PackedBvhs::opaque : PackedBvhs::clear].mesh_roots;
    *std::ranges::find(roots, none) = meshes.roots[i].root;
  }
}

void PackedAccelerator::pack_shapes(const cpu::Accelerator& accelerator, uint32_t layer) {
  const cpu::ShapeBvh& shapes =
      layer == PackedBvhs::opaque ? accelerator.opaque_shapes() : accelerator.clear_shapes();
  const auto shift = static_cast<uint32_t>(nodes_.size());
  nodes_.resize(shift + shapes.nodes.size());
  tbb::parallel_for(size_t{0}, shapes.nodes.size(), [&](size_t i) {
    std::array<ChildBox, BvhNode::width> room;
    const std::span<ChildBox> children = children_of(shapes.nodes[i], room);
    for (ChildBox& each : children) each.child += each.child < BvhNode::leaf_bit ? shift : 0;
    nodes_[shift + i] = pack_node(children);
  });

  auto& [unlisted, nest_starts, nested] = shapes_[layer];
  for (const std::vector<uint32_t>& nest : shapes.nests) {
    nested.insert(nested.end(), nest.begin(), nest.end());
    nest_starts.push_back(nested.size());
  }
  for (const uint32_t entry : shapes.unlisted) {
    const uint32_t outermost = (entry & nest_bit) != 0 ? shapes.nests[entry - nest_bit][0] : entry;
    const Bounds& bounds = accelerator.geometry().primitive_bounds[outermost];
    // The box may be tested in floats, which are measured from the world's own zero.
    unlisted.push_back(
        bounds.is_infinite()
            ? UnlistedShape{.entry = entry}
            : UnlistedShape{grow(bounds, 0x1p-20 * bounds.magnitude()), entry, true});
  }
  const Bvh& bvh = shapes.bvh;
  view_.layers[layer].shapes = {
      bvh.root == none ? PackedTree{} : tree_of(bvh.bounds, bvh.origin, shift + bvh.root), unlisted,
      nest_starts, nested};
}

}  // namespace lancer::cuda
