#pragma once

#include <vector>

#include "formats/scn/element.h"
#include "scene/mesh.h"

namespace lancer::scn {

/// Gathers the children of a `Maillage`, which may come in any order.
class InlineMesh {
 public:
  void open(Element& maillage) { mesh_.sag = maillage.number("sag", not_negative).value_or(0); }
  void add_vertex(Element& vertex);
  void add_triangle(Element& triangle);

  /// Reports the indices that name no vertex.
  scene::Mesh finish(const Source& source, Diagnostics& diagnostics);

 private:
  scene::Mesh mesh_;
  std::vector<SourceOffset> triangle_sources_;
};

}  // namespace lancer::scn
