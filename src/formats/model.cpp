#include "formats/model.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/3mf/reader.h"
#include "formats/cad/reader.h"
#include "formats/gltf/reader.h"
#include "formats/openscad/reader.h"
#include "scene/validate.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

void refuse_unusable_choices(const fs::path& path, const LoadOptions& options) {
  const auto refuse = [&](std::string_view option, std::string_view owner) {
    throw Error(fmt::format("{} is for {}, which {} is not", option, owner, path.string()));
  };
  if (!options.variant.empty() && !gltf::is_gltf_file(path)) refuse("--variant", "a glTF file");
  if (!options.animation.empty() && !gltf::is_gltf_file(path)) refuse("--animation", "a glTF file");
  if (lower_case(path.extension().string()) != ".scad") {
    if (!options.preset.empty()) refuse("--preset", "a .scad design");
    if (!options.parameters.empty()) refuse("--parameters", "a .scad design");
  }
  if (!options.plate.empty() && !three_mf::is_3mf_file(path)) refuse("--plate", "a 3MF project");
}

LoadedScene read_unchecked(const fs::path& path, Diagnostics& diagnostics,
                           const LoadOptions& options, const std::optional<MeshUse>& use) {
  if (gltf::is_gltf_file(path))
    return gltf::read_model(path, diagnostics, options, use.has_value());
  if (three_mf::is_3mf_file(path)) return three_mf::read_model(path, diagnostics, options, use);
  if (cad::is_cad_file(path)) return cad::read_model(path, diagnostics);
  return read_mesh_model(path, diagnostics, use);
}

}  // namespace

bool is_model_file(const fs::path& path) {
  return openscad::is_design_file(path) || gltf::is_gltf_file(path) ||
         three_mf::is_3mf_file(path) || cad::is_cad_file(path) || is_mesh_file(path);
}

LoadedScene read_model(const fs::path& path, Diagnostics& diagnostics, const LoadOptions& options,
                       const std::optional<MeshUse>& use) {
  if (!use) refuse_unusable_choices(path, options);
  if (openscad::is_design_file(path)) return openscad::read_design(path, diagnostics, options);
  LoadedScene model = read_unchecked(path, diagnostics, options, use);
  scene::validate(model.description, model.source, diagnostics);
  return model;
}

}  // namespace lancer
