#pragma once

#include <map>

#include "formats/pbrt/parameters.h"
#include "scene/description.h"

namespace lancer::pbrt {

class Shapes {
 public:
  explicit Shapes(scene::Description& description) : description_(description) {}

  /// An object with its content and its frame within the statement's, or nothing for a shape that
  /// is left out. `reversed` turns a mesh's faces over; other shapes are the caller's to turn.
  std::optional<scene::Object> read(Parameters& parameters, bool reversed);

 private:
  Id<scene::Mesh> inline_mesh(Parameters& parameters, bool reversed);
  Id<scene::Mesh> ply_mesh(Parameters& parameters, bool reversed);

  scene::Description& description_;
  std::map<std::pair<std::filesystem::path, bool>, Id<scene::Mesh>> ply_meshes_;
};

}  // namespace lancer::pbrt
