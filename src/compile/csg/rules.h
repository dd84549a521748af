#pragma once

#include <vector>

#include "compile/csg/boolean_tree.h"

namespace lancer::compile {

/// One line of a list such as "inside C, solid; else inside B, empty; ...".
/// kernel/geometry/csg/solid.h tells how lists are used.
struct Rule {
  uint32_t node = BooleanTree::nothing;  ///< The operand that it asks about; none for "else".
  bool fires_inside = false;
  bool says_solid = false;
  /// If it says "solid": the operand, itself a rule of this list, whose matter that is.
  uint32_t owner = BooleanTree::nothing;
};

/// The list for a node. It follows the tree down its largest branch, so every operand that needs a
/// list of its own is a side branch (the heavy paths of Sleator and Tarjan, 1983).
std::vector<Rule> rules_for(const BooleanTree& tree, uint32_t node);

/// A leaf that the whole of the list's solid is inside, or `nothing`.
uint32_t find_envelope(const BooleanTree& tree, const std::vector<Rule>& rules);

uint32_t rank_of(const BooleanTree::Node& node);

}  // namespace lancer::compile
