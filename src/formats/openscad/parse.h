#pragma once

#include <deque>

#include "formats/openscad/node.h"

namespace lancer::openscad {

/// The statements of a `.csg` file. They point into its text.
struct Tree {
  std::deque<Node> nodes;
  /// The union of the top level, or the first statement marked `!`. Nothing marked `%` or `*` is
  /// under it.
  Node* root = nullptr;
};

/// Throws `Fault` at the first thing that OpenSCAD would not have written.
Tree parse(std::string_view text);

}  // namespace lancer::openscad
