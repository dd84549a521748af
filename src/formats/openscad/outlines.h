#pragma once

#include <functional>

#include "formats/openscad/facets.h"
#include "formats/openscad/memo.h"
#include "formats/openscad/slivers.h"

namespace lancer::openscad {

/// The map of a `resize` whose children lie in `bounds`.
Affine resizing(const Node& node, const Bounds& bounds);

/// The difference or intersection of the regions; for any other kind, their union.
Region combine(Kind kind, std::span<const Region> operands);

/// Works out the regions of flat statements. Threads may share it.
class Outlines {
 public:
  /// Gives the region of a `projection`, or nothing to leave it to OpenSCAD.
  using Projector = std::function<std::optional<Region>(const Node&)>;
  /// Has OpenSCAD work out a region.
  using Fallback = std::function<Region(const Node&)>;

  Outlines(Facets facets, Warnings& warnings, Projector projector, Fallback fallback)
      : facets_(facets),
        warnings_(warnings),
        project_(std::move(projector)),
        export_(std::move(fallback)) {}

  const Region& region(const Node& node);

  /// The regularized union of a statement's children.
  const Region& operand(const Node& node);

 private:
  Region make(const Node& node);
  Region combined(const Node& node);
  std::vector<Vec2> hull_corners(const Node& node);
  Region offset_of(const Node& node);
  Region sum_of(const Node& node);

  Facets facets_;
  Warnings& warnings_;
  Projector project_;
  Fallback export_;
  Memo<Region> regions_, operands_;
};

}  // namespace lancer::openscad
