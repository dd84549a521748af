#include "device/cpu/trees/tree.h"

#include <atomic>
#include <memory>

#include "base/huge_pages.h"

namespace lancer::cpu {
namespace {

using kernel::BvhNode;

/// The builder's nodes, which live in its own memory until they are copied into the tree.
struct Draft {
  uint32_t count = 0;
  bool is_leaf = false;
};

struct LeafDraft : Draft {
  Bunch ids;
};

struct NodeDraft : Draft {
  std::array<const Draft*, BvhNode::width> children;
  decltype(BvhNode::planes) planes;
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
  auto& walls = static_cast<NodeDraft*>(node)->planes;
  for (auto& wall : walls) wall.fill(std::numeric_limits<float>::infinity());
  for (unsigned i = 0; i < count; ++i) {
    const RTCBounds& box = *boxes[i];
    const std::array sides{box.lower_x, box.upper_x, box.lower_y,
                           box.upper_y, box.lower_z, box.upper_z};
    for (size_t side = 0; side < sides.size(); ++side) walls[side][i] = sides[side];
  }
}

void* make_leaf(RTCThreadLocalAllocator memory, const RTCBuildPrimitive* boxes, size_t count,
                void* /*node_count*/) {
  auto* leaf = new_draft<LeafDraft>(memory, {static_cast<uint32_t>(count), true});
  leaf->ids.fill(kernel::none);
  for (size_t i = 0; i < count; ++i) leaf->ids[i] = boxes[i].primID;
  return leaf;
}

const Draft* draft_of(RTCBVH builder, std::vector<RTCBuildPrimitive> boxes, unsigned leaf_size,
                      std::atomic<size_t>& node_count) {
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.bvh = builder;
  arguments.maxBranchingFactor = BvhNode::width;
  arguments.maxDepth = Tree::deepest;
  arguments.sahBlockSize = arguments.maxLeafSize = leaf_size;
  arguments.minLeafSize = (leaf_size + 1) / 2;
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
uint32_t copy_nodes(const Draft& draft, std::vector<BvhNode>& nodes, std::vector<Bunch>* bunches) {
  if (draft.is_leaf) {
    const Bunch& ids = static_cast<const LeafDraft&>(draft).ids;
    if (bunches == nullptr) return ids[0] | BvhNode::item_bit;
    bunches->push_back(ids);
    return static_cast<uint32_t>(bunches->size() - 1) | BvhNode::item_bit;
  }
  const auto& node = static_cast<const NodeDraft&>(draft);
  const auto index = static_cast<uint32_t>(nodes.size());
  nodes.push_back({node.planes, {}});
  for (uint32_t i = 0; i < node.count; ++i) {
    const uint32_t child = copy_nodes(*node.children[i], nodes, bunches);
    nodes[index].children[i] = child;
  }
  return index;
}

}  // namespace

RTCBuildPrimitive build_primitive(const Bounds& box, uint32_t id) {
  const Vec3f low = narrow(box.low);
  const Vec3f high = narrow(box.high);
  return {low.x, low.y, low.z, 0, high.x, high.y, high.z, id};
}

std::vector<BvhNode> arrange(RTCDevice device, std::vector<RTCBuildPrimitive> boxes,
                             std::vector<Bunch>* bunches) {
  const std::unique_ptr<RTCBVHTy, decltype(&rtcReleaseBVH)> builder(rtcNewBVH(device),
                                                                    rtcReleaseBVH);
  std::atomic<size_t> node_count = 0;
  const Draft* root = draft_of(builder.get(), std::move(boxes),
                               bunches == nullptr ? 1 : BvhNode::width, node_count);
  std::vector<BvhNode> nodes;
  if (root == nullptr) return nodes;
  reserve_huge_pages(nodes, node_count);
  const NodeDraft parent = parent_of(*root);
  copy_nodes(root->is_leaf ? parent : *root, nodes, bunches);
  return nodes;
}

}  // namespace lancer::cpu
