#pragma once

#include "formats/openscad/exporter.h"
#include "formats/openscad/memo.h"

namespace lancer::openscad {

/// The map of a `resize` whose children lie in `bounds`.
Affine resizing(const Node& node, const Bounds& bounds);

/// Works out the regions of flat statements. Threads may share it.
class Outlines {
 public:
  Outlines(Facets facets, const Exporter& exporter, Warnings& warnings)
      : facets_(facets), exporter_(exporter), warnings_(warnings) {}

  const Region& region(const Node& node);

  /// The union of a statement's children. It is rid of the cracks and skins that rounding leaves,
  /// which an offset or a hull would make large.
  const Region& operand(const Node& node);

 private:
  Region make(const Node& node);
  Region united(std::span<Node* const> nodes);
  Region offset_of(const Node& node);
  Region sum_of(const Node& node);

  Facets facets_;
  const Exporter& exporter_;
  Warnings& warnings_;
  Memo<Region> regions_, operands_;
};

}  // namespace lancer::openscad
