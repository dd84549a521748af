#pragma once

#include "formats/mesh/faces.h"
#include "formats/mesh/images.h"

// What the readers of OBJ, PLY, STL, 3DS and ASE have in common.

namespace lancer {

struct MeshJob {
  const std::filesystem::path& path;
  Diagnostics& diagnostics;
  scene::Description& scene;  ///< It receives the materials, and the names of the files.
  bool is_bare = false;       ///< Only the shape is wanted, so no image is read.
  bool uses_smoothing_groups = false;
};

struct MeshFile {
  struct Part {
    std::string name;
    Id<scene::Material> material;
  };

  /// With no triangle, its positions are a cloud of points.
  Faces faces;
  std::vector<Part> parts;   ///< Those past its end are unpainted.
  std::vector<float> radii;  ///< Of a cloud's points, if it gives them.
  bool is_faceted = false;   ///< It asks for flat faces, where it has no normals.
};

/// Each throws `Error` for a broken file, after reporting the faults that have a line.
MeshFile read_obj(const MeshJob& job);
MeshFile read_ply(const MeshJob& job);
MeshFile read_stl(const MeshJob& job);
MeshFile read_3ds(const MeshJob& job);
MeshFile read_ase(const MeshJob& job);

/// The roughness whose highlight is as wide as that of Blinn's exponent.
inline float roughness_of_exponent(float exponent) {
  return std::pow(2 / (std::max(exponent, 0.0F) + 2), 0.25F);
}

}  // namespace lancer
