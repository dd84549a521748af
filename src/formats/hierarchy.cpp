#include "formats/hierarchy.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/limits.h"

namespace lancer {

std::optional<HierarchyFault> find_hierarchy_fault(
    const std::vector<std::vector<uint32_t>>& children) {
  struct Tally {
    bool is_seen = false, is_done = false;
    uint32_t next_child = 0, levels = 1;
    uint64_t nodes = 1;
  };
  std::vector<Tally> tallies(children.size());
  std::vector<uint32_t> open;
  for (uint32_t first = 0; first < children.size(); ++first) {
    if (!tallies[first].is_seen) open.push_back(first);
    while (!open.empty()) {
      const uint32_t node = open.back();
      Tally& tally = tallies[node];
      tally.is_seen = true;
      if (tally.levels > limits::model_nesting)
        return {{node, fmt::format("has more than {} levels under it", limits::model_nesting)}};
      if (tally.nodes > limits::model_nodes)
        return {{node, fmt::format("expands to more than {} nodes", limits::model_nodes)}};
      if (tally.next_child == children[node].size()) {
        tally.is_done = true;
        open.pop_back();
        continue;
      }
      const uint32_t child = children[node][tally.next_child];
      if (child >= children.size()) return {{node, "has a child that does not exist"}};
      if (const Tally& below = tallies[child]; below.is_done) {
        tally.levels = std::max(tally.levels, below.levels + 1);
        tally.nodes += below.nodes;
        ++tally.next_child;
      } else if (below.is_seen) {
        return {{child, "contains itself"}};
      } else {
        open.push_back(child);
      }
    }
  }
  return std::nullopt;
}

}  // namespace lancer
