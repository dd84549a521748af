#include "compile/csg/boolean_tree.h"

#include <algorithm>

namespace lancer::compile {

using scene::Finish;
using scene::Operation;
using scene::Placed;

BooleanTree::BooleanTree(const scene::Description& scene, const ShapeBounds& shape_bounds,
                         std::span<const Placed> bodies, const Affine* section_plane)
    : scene_(scene), shape_bounds_(shape_bounds) {
  std::vector<uint32_t> roots(bodies.size());
  for (uint32_t i = 0; i < bodies.size(); ++i) roots[i] = add_body(bodies[i], i);
  root_ = combine(Operation::unite, std::move(roots));
  if (section_plane != nullptr) {
    root_ =
        combine(Operation::subtract, {root_, add_leaf({{.world_from_object = *section_plane}})});
  }
  find_contexts();
}

const scene::Object& BooleanTree::object(const Operand& operand) const {
  static const scene::Object section_plane{.content = scene::Plane{}};
  return operand.placed.id ? scene_.objects[operand.placed.id] : section_plane;
}

uint32_t BooleanTree::add_body(const Placed& body, uint32_t number) {
  struct Level {
    Operation operation;
    Finish finish;
    bool in_cutter;
    std::optional<Vec3> anchor;
    std::vector<uint32_t> children;
    Finish first_finish;
  };
  std::vector<Level> levels{{Operation::unite, body.finish, false}};
  const auto enter = [&](Placed placed, const scene::Object& object) {
    const auto* group = std::get_if<scene::Group>(&object.content);
    if (group == nullptr && !object.is_shape()) return false;
    Level& parent = levels.back();
    // A cutter inherits nothing, so that it takes the material of what it cuts. In another cutter,
    // what it cuts is that cutter.
    const bool is_cutter = parent.operation == Operation::subtract && !parent.children.empty();
    const Finish of_what_is_cut = parent.in_cutter ? parent.first_finish : Finish{};
    placed.finish = object.finish.within(is_cutter ? of_what_is_cut : parent.finish);
    if (parent.children.empty()) parent.first_finish = placed.finish;
    if (group == nullptr) {
      parent.children.push_back(
          add_leaf({placed, number, parent.anchor.value_or(body.world_from_object.origin)}));
      return true;
    }
    std::optional<Vec3> anchor = parent.anchor;
    if (!anchor && cuts(group->operation)) anchor = placed.world_from_object.origin;
    levels.push_back({group->operation, placed.finish, is_cutter || parent.in_cutter, anchor});
    return true;
  };
  const auto leave = [&](const Placed& /*placed*/, const scene::Group& group) {
    std::vector<uint32_t> children = std::move(levels.back().children);
    levels.pop_back();
    const bool is_collection = group.operation == Operation::collection;
    if (is_collection && children.empty()) return;  // A Node of lights is no operand.
    levels.back().children.push_back(
        combine(is_collection ? Operation::unite : group.operation, std::move(children)));
  };
  traverse(scene_, body, enter, leave);
  return combine(Operation::unite, std::move(levels.back().children));
}

uint32_t BooleanTree::add_leaf(const Operand& operand) {
  const Bounds bounds = shape_bounds_(object(operand), operand.placed.world_from_object, true);
  if (bounds.is_empty()) return nothing;
  nodes_.push_back({.operand = static_cast<uint32_t>(operands_.size()),
                    .bounds = bounds,
                    .tight_bounds = bounds,
                    .optics = optics_of(scene_, operand.placed.finish)});
  operands_.push_back(operand);
  return static_cast<uint32_t>(nodes_.size() - 1);
}

uint32_t BooleanTree::combine(Operation operation, std::vector<uint32_t> children) {
  if (operation == Operation::subtract && !children.empty() && children[0] == nothing)
    return nothing;
  if (std::erase(children, nothing) > 0 && operation == Operation::intersect) return nothing;
  if (children.size() <= 1) return children.empty() ? nothing : children[0];

  Node node{.operation = operation, .children = std::move(children), .leaf_count = 0};
  for (const uint32_t child : node.children) {
    node.leaf_count += nodes_[child].leaf_count;
    node.optics |= nodes_[child].optics;
  }
  set_bounds(node);
  if (node.tight_bounds.is_empty()) return nothing;
  nodes_.push_back(std::move(node));
  return static_cast<uint32_t>(nodes_.size() - 1);
}

void BooleanTree::set_bounds(Node& node) const {
  node.bounds = nodes_[node.children[0]].bounds;
  node.tight_bounds = nodes_[node.children[0]].tight_bounds;
  for (const uint32_t index : std::span(node.children).subspan(1)) {
    const Node& child = nodes_[index];
    if (node.operation == Operation::unite) {
      node.bounds = merge(node.bounds, child.bounds);
      node.tight_bounds = merge(node.tight_bounds, child.tight_bounds);
    } else if (node.operation == Operation::intersect) {
      node.bounds = overlap(node.bounds, child.bounds);
      node.tight_bounds = overlap(node.tight_bounds, child.tight_bounds);
    } else {
      node.tight_bounds = without(node.tight_bounds, child);
    }
  }
  if (node.operation != Operation::intersect) return;
  for (const uint32_t child : node.children) {
    if (const auto half_space = as_half_space(nodes_[child])) {
      node.bounds = overlap(node.bounds, *half_space);
      node.tight_bounds = overlap(node.tight_bounds, *half_space);
    }
  }
}

std::optional<HalfSpace> BooleanTree::as_half_space(const Node& node) const {
  if (!node.is_leaf() || !std::holds_alternative<scene::Plane>(object(operand(node)).content))
    return std::nullopt;
  return below_plane(operand(node).placed.world_from_object);
}

/// Half-spaces and upright boxes are what people slice a model with.
Bounds BooleanTree::without(const Bounds& bounds, const Node& cutter) const {
  if (const auto half_space = as_half_space(cutter))
    return overlap(bounds, half_space->complement());
  if (!cutter.is_leaf() || !std::holds_alternative<scene::Box>(object(operand(cutter)).content))
    return bounds;
  const Affine& frame = operand(cutter).placed.world_from_object;
  for (const Vec3 side : {abs(frame.x), abs(frame.y), abs(frame.z)}) {
    if (side.x + side.y + side.z > (1 + 1e-15) * max_component(side)) return bounds;
  }
  Bounds left;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 normal = unit_axis(axis);
    const double low = cutter.bounds.low[axis];
    const double high = cutter.bounds.high[axis];
    if (bounds.low[axis] < low) left = merge(left, overlap(bounds, HalfSpace{normal, low}));
    if (bounds.high[axis] > high) left = merge(left, overlap(bounds, HalfSpace{-normal, -high}));
  }
  return left;
}

void BooleanTree::find_contexts() {
  contexts_.resize(nodes_.size());
  if (root_ == nothing) return;
  contexts_[root_] = nodes_[root_].bounds;
  for (uint32_t node = root_ + 1; node-- > 0;) {
    std::vector<uint32_t>& children = nodes_[node].children;
    for (const uint32_t child : children)
      contexts_[child] = overlap(contexts_[node], nodes_[child].bounds);
    if (contexts_[node].is_empty()) continue;
    std::erase_if(children, [&](uint32_t child) { return contexts_[child].is_empty(); });
  }
}

}  // namespace lancer::compile
