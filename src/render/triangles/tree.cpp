#include "render/triangles/tree.h"

#include <atomic>
#include <memory>

#include <tbb/parallel_for.h>

#include "base/huge_pages.h"

namespace lancer::render {
namespace {

using kernel::BoxNode;

/// The builder's nodes, which live in its own memory until they are copied into the tree.
struct Draft {
  uint32_t count = 0;
  bool is_leaf = false;
};

struct LeafDraft : Draft {
  std::array<uint32_t, TriangleBlock::width> triangles;
};

struct NodeDraft : Draft {
  std::array<const Draft*, BoxNode::width> children;
  decltype(BoxNode::walls) walls;
};

template <class Kind>
Kind* new_draft(RTCThreadLocalAllocator memory, Draft draft) {
  return new (rtcThreadLocalAlloc(memory, sizeof(Kind), alignof(Kind))) Kind{draft};
}

void* make_node(RTCThreadLocalAllocator memory, unsigned count, void* node_count) {
  ++*static_cast<std::atomic<size_t>*>(node_count);
  return new_draft<NodeDraft>(memory, {count});
}

void set_children(void* node, void** children, unsigned count, void* /*node_count*/) {
  for (unsigned i = 0; i < count; ++i)
    static_cast<NodeDraft*>(node)->children[i] = static_cast<const Draft*>(children[i]);
}

/// An unused box lies at infinity.
void set_boxes(void* node, const RTCBounds** boxes, unsigned count, void* /*node_count*/) {
  auto& walls = static_cast<NodeDraft*>(node)->walls;
  for (auto& wall : walls) wall.fill(std::numeric_limits<float>::infinity());
  for (unsigned i = 0; i < count; ++i) {
    const RTCBounds& box = *boxes[i];
    const std::array sides{box.lower_x, box.upper_x, box.lower_y,
                           box.upper_y, box.lower_z, box.upper_z};
    for (size_t side = 0; side < sides.size(); ++side) walls[side][i] = sides[side];
  }
}

void* make_leaf(RTCThreadLocalAllocator memory, const RTCBuildPrimitive* triangles, size_t count,
                void* /*node_count*/) {
  auto* leaf = new_draft<LeafDraft>(memory, {static_cast<uint32_t>(count), true});
  for (size_t i = 0; i < count; ++i) leaf->triangles[i] = triangles[i].primID;
  return leaf;
}

std::vector<RTCBuildPrimitive> boxes_of(const kernel::MeshArrays& meshes, uint32_t first,
                                        size_t count) {
  std::vector<RTCBuildPrimitive> boxes(count);
  tbb::parallel_for(size_t{0}, count, [&](size_t i) {
    const auto index = static_cast<uint32_t>(first + i);
    const auto [a, b, c] = meshes.triangle(index);
    const Vec3f low = narrow(min(min(a, b), c));
    const Vec3f high = narrow(max(max(a, b), c));
    boxes[i] = {low.x, low.y, low.z, 0, high.x, high.y, high.z, index};
  });
  return boxes;
}

const Draft* arrange(RTCBVH builder, std::vector<RTCBuildPrimitive> boxes,
                     std::atomic<size_t>& node_count) {
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.bvh = builder;
  arguments.maxBranchingFactor = BoxNode::width;
  arguments.maxDepth = TriangleTree::deepest;
  arguments.sahBlockSize = arguments.maxLeafSize = TriangleBlock::width;
  arguments.minLeafSize = TriangleBlock::width / 2;
  arguments.primitives = boxes.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = boxes.size();
  arguments.createNode = make_node;
  arguments.setNodeChildren = set_children;
  arguments.setNodeBounds = set_boxes;
  arguments.createLeaf = make_leaf;
  arguments.userPtr = &node_count;
  return static_cast<const Draft*>(rtcBuildBVH(&arguments));
}

/// For a tree that is a single leaf.
NodeDraft parent_of(const Draft& only_child) {
  constexpr float far = 1e18F;
  const RTCBounds everywhere{-far, -far, -far, 0, far, far, far, 0};
  std::array boxes{&everywhere};
  NodeDraft node{{1}, {&only_child}};
  set_boxes(&node, boxes.data(), 1, nullptr);
  return node;
}

/// Returns what a parent holds for the draft.
uint32_t copy_nodes(const Draft& draft, std::vector<BoxNode>& nodes,
                    std::vector<const LeafDraft*>& leaves) {
  if (draft.is_leaf) {
    leaves.push_back(static_cast<const LeafDraft*>(&draft));
    return static_cast<uint32_t>(leaves.size() - 1) | BoxNode::item_bit;
  }
  const auto& node = static_cast<const NodeDraft&>(draft);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.push_back({node.walls, {}});
  for (uint32_t i = 0; i < node.count; ++i) {
    const uint32_t child = copy_nodes(*node.children[i], nodes, leaves);
    nodes[index].children[i] = child;
  }
  return index;
}

TriangleBlock block_of(const LeafDraft& leaf, const kernel::MeshArrays& meshes) {
  TriangleBlock block{.triangles = leaf.triangles};
  for (uint32_t i = 0; i < TriangleBlock::width; ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 position =
          i < leaf.count ? widen(meshes.positions[meshes.triangles[leaf.triangles[i]][corner]])
                         : splat(std::numeric_limits<double>::quiet_NaN());
      for (int axis = 0; axis < 3; ++axis)
        block.corners[corner][axis][i] = static_cast<float>(position[axis]);
    }
  }
  return block;
}

}  // namespace

TriangleTree build_triangle_tree(RTCDevice device, const kernel::MeshArrays& meshes, uint32_t first,
                                 size_t count, const Bounds& bounds) {
  const std::unique_ptr<RTCBVHTy, decltype(&rtcReleaseBVH)> builder(rtcNewBVH(device),
                                                                    rtcReleaseBVH);
  std::atomic<size_t> node_count = 0;
  const Draft* root = arrange(builder.get(), boxes_of(meshes, first, count), node_count);
  TriangleTree tree{.bounds = bounds};
  if (root == nullptr) return tree;

  std::vector<const LeafDraft*> leaves;
  reserve_huge_pages(tree.nodes, node_count);
  const NodeDraft parent = parent_of(*root);
  copy_nodes(root->is_leaf ? parent : *root, tree.nodes, leaves);
  reserve_huge_pages(tree.blocks, leaves.size());
  tree.blocks.resize(leaves.size());
  tbb::parallel_for(size_t{0}, leaves.size(),
                    [&](size_t i) { tree.blocks[i] = block_of(*leaves[i], meshes); });
  return tree;
}

}  // namespace lancer::render
