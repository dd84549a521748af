#include "compile/csg/rules.h"

#include <algorithm>

namespace lancer::compile {

using scene::Operation;

uint32_t rank_of(const BooleanTree::Node& node) {
  return rank(node.optics.is_clear ? RankClass::clear : RankClass::opaque, node.bounds);
}

std::vector<Rule> rules_for(const BooleanTree& tree, uint32_t node) {
  std::vector<Rule> rules;
  bool negated = false;                  // Inside a cutter, solid and empty swap.
  uint32_t body = BooleanTree::nothing;  // Once the list has left the solid that is being shaped.
  const auto add = [&](uint32_t operand, bool fires_inside, bool says_solid) {
    rules.push_back({operand, fires_inside, says_solid != negated,
                     body == BooleanTree::nothing ? operand : body});
  };

  while (!tree[node].is_leaf()) {
    const Operation operation = tree[node].operation;
    std::vector<uint32_t> children = tree[node].children;
    if (children.empty()) break;
    uint32_t followed = 0;
    if (operation == Operation::unite) {
      // The first rule to fire owns a point where operands overlap, so here rank sets the order.
      // The largest comes last and is followed; it nearly always has the most leaves too.
      std::ranges::stable_sort(children, {}, [&](uint32_t child) { return rank_of(tree[child]); });
      followed = children.back();
    } else {
      followed =
          std::ranges::max(children, {}, [&](uint32_t child) { return tree[child].leaf_count; });
    }
    for (const uint32_t child : children) {
      const bool must_be_inside = operation == Operation::intersect ||
                                  (operation == Operation::subtract && child == children[0]);
      if (child != followed) add(child, !must_be_inside, operation == Operation::unite);
    }
    if (operation != Operation::unite && followed != children[0]) {
      if (body == BooleanTree::nothing) body = children[0];
      if (operation == Operation::subtract) negated = !negated;
    }
    node = followed;
  }
  if (tree[node].is_leaf()) add(node, true, true);
  add(BooleanTree::nothing, false, false);
  return rules;
}

uint32_t find_envelope(const BooleanTree& tree, const std::vector<Rule>& rules) {
  const auto is_finite_leaf = [&](uint32_t node) {
    return node != BooleanTree::nothing && tree[node].is_leaf() && !tree[node].bounds.is_infinite();
  };
  const auto first_solid = std::ranges::find_if(rules, &Rule::says_solid);
  if (first_solid == rules.end()) return BooleanTree::nothing;
  const bool is_only_solid =
      std::none_of(first_solid + 1, rules.end(), [](const Rule& rule) { return rule.says_solid; });
  if (is_only_solid && first_solid->fires_inside && is_finite_leaf(first_solid->node))
    return first_solid->node;
  const auto required = std::find_if(rules.begin(), first_solid, [&](const Rule& rule) {
    return !rule.fires_inside && is_finite_leaf(rule.node);
  });
  return required == first_solid ? BooleanTree::nothing : required->node;
}

}  // namespace lancer::compile
