#pragma once

#include <map>

#include "formats/pbrt/parameters.h"
#include "scene/description.h"

namespace lancer::pbrt {

struct Shape {
  /// Its content, and its frame within the statement's. Its front is where pbrt's normal points,
  /// unless that is reversed.
  scene::Object object;
  bool is_quadric = false;
  size_t face_count = 1;  ///< pbrt makes a shape of each triangle or patch.
};

class Shapes {
 public:
  explicit Shapes(scene::Description& description) : description_(description) {}

  /// Absent for a shape that is left out. pbrt's (u, v) for a mesh that has none take three
  /// vertices a triangle, so they are only made if it `is_textured`.
  std::optional<Shape> read(Parameters& parameters, bool is_textured);

  /// As pbrt measures it, which is without the transform for a quadric.
  double area(const Shape& shape, const Affine& world_from_shape) const;

 private:
  Id<scene::Mesh> add(scene::Mesh mesh, bool is_textured, double crease_angle = 0);
  Id<scene::Mesh> ply_mesh(Parameters& parameters, bool is_textured);

  scene::Description& description_;
  std::map<std::pair<std::filesystem::path, bool>, Id<scene::Mesh>> ply_meshes_;
  double quadric_triangles_ = 0;
};

}  // namespace lancer::pbrt
