#pragma once

#include <string>
#include <vector>

namespace lancer {

/// How OpenSCAD designs are read. Other formats have no choices to make.
struct LoadOptions {
  std::vector<std::string> definitions;  ///< NAME=VALUE, in OpenSCAD's language.
  bool facets = false;                   ///< OpenSCAD's own facets, in place of round shapes.
};

}  // namespace lancer
