#pragma once

#include <unordered_set>

#include "formats/openscad/node.h"
#include "formats/openscad/report.h"

namespace lancer::openscad {

/// Fills in what each node takes from those below it, and drops the children that OpenSCAD would
/// ignore. A node that is plainly empty is left with no dimension and no children.
void analyze(Node& root, Warnings& warnings);

/// Visits one of each different subtree. `enter(node)` returns whether to go into its children.
template <class Enter>
void for_each_distinct(const Node& root, Enter enter) {
  std::unordered_set<uint32_t> seen;
  std::vector<const Node*> pending{&root};
  while (!pending.empty()) {
    const Node& node = *pending.back();
    pending.pop_back();
    if (!seen.insert(node.twin).second) continue;
    if (enter(node)) pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
  }
}

}  // namespace lancer::openscad
