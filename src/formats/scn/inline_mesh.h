#pragma once

#include <vector>

#include "formats/scn/element.h"
#include "scene/mesh.h"

namespace lancer::scn {

/// Gathers the children of a `Maillage`, which may come in any order.
class InlineMesh {
 public:
  void add_vertex(Element& vertex) { mesh_.positions.push_back(vertex.vector()); }
  void add_triangle(Element& triangle);

  /// Reports the indices that name no vertex.
  scene::Mesh finish(const Source& source, Diagnostics& diagnostics);

 private:
  scene::Mesh mesh_;
  std::vector<SourceOffset> triangle_sources_;
};

}  // namespace lancer::scn
