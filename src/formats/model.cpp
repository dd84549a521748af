#include "formats/model.h"

#include "formats/gltf/reader.h"
#include "formats/mesh/read_mesh.h"
#include "formats/openscad/reader.h"
#include "scene/validate.h"

namespace lancer {

bool is_model_file(const std::filesystem::path& path) {
  return openscad::is_design_file(path) || gltf::is_gltf_file(path) || is_mesh_file(path);
}

LoadedScene read_model(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options, double crease_angle) {
  if (openscad::is_design_file(path)) return openscad::read_design(path, diagnostics, options);
  LoadedScene model = gltf::is_gltf_file(path) ? gltf::read_model(path, diagnostics)
                                               : read_mesh_model(path, diagnostics, crease_angle);
  scene::validate(model.description, model.source, diagnostics);
  return model;
}

}  // namespace lancer
