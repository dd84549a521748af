#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lancer {

struct HierarchyFault {
  uint32_t node;
  std::string complaint;  ///< Follows the node's name: "contains itself".
};

/// Finds a cycle, or a depth or an expansion past the limits.
/// `children` has a list for each node.
std::optional<HierarchyFault> find_hierarchy_fault(
    const std::vector<std::vector<uint32_t>>& children);

}  // namespace lancer
