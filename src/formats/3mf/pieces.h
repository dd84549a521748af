#pragma once

#include "formats/3mf/looks.h"
#include "formats/3mf/project.h"
#include "formats/mesh/read_mesh.h"

namespace lancer::three_mf {

struct Piece {
  Id<scene::Mesh> mesh;
  Id<scene::Material> material;
};

/// Turns the triangles of objects into meshes with materials.
class PieceMaker {
 public:
  PieceMaker(const Project& project, Looks& looks, const MeshUse& use, scene::Description& scene)
      : project_(project), looks_(looks), use_(use), scene_(scene) {}

  /// For the volume's triangles, in its filament. Those of one object mostly stay in one mesh, with
  /// colours at its vertices, since a section or a boolean needs it closed.
  std::vector<Piece> pieces_of(const ModelPart& part, const Object& object, const Volume& volume);

 private:
  void paint_with_filaments(const Object& object, uint32_t first, uint32_t filament,
                            Faces& faces) const;
  void paint_with_properties(const ModelPart& part, const Object& object, uint32_t first,
                             Faces& faces);
  std::vector<MeshPart> prepared(Faces faces) const;
  std::vector<MeshPart> closed_meshes_by_color(const Faces& faces) const;

  const Project& project_;
  Looks& looks_;
  MeshUse use_;
  scene::Description& scene_;
};

}  // namespace lancer::three_mf
