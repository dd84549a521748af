#include "formats/load.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/model.h"
#include "formats/pbrt/reader.h"
#include "formats/scn/reader.h"
#include "formats/text.h"
#include "scene/validate.h"

namespace lancer {
namespace {

/// Any other name is tried as a .scn, since editors add endings such as .txt and .xml.
void refuse_known_strangers(const std::filesystem::path& path) {
  constexpr std::string_view strangers =
      ".3dm .abc .amf .blend .c4d .dae .dwg .dxf .exr .f3d .fbx .fcstd .gz .hdr .iges .igs .jpeg "
      ".jpg .max .mtl .off .png .pov .rar .skp .sldprt .step .stp .svg .usd .usda .usdc .usdz .wrl "
      ".x3d .zip ";
  const std::string extension = lower_case(path.extension().string());
  if (extension.empty() || strangers.find(extension + ' ') == std::string_view::npos) return;
  require_file(path);
  throw Error(fmt::format(
      "cannot open {}: Lancer reads .scn, .pbrt, .scad, .csg, .gltf, .glb, .obj, .ply, .stl, .3mf, "
      ".3ds and .ase files, and not {}",
      path.string(), extension));
}

LoadedScene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options) {
  refuse_known_strangers(path);
  const bool is_scn = is_scn_file(path);
  Source source = read_text_file(path);
  scene::Description description = is_scn ? scn::read_scene(source, diagnostics, options)
                                          : pbrt::read_scene(source, diagnostics);
  diagnostics.stop_on_errors(source);
  scene::validate(description, source, diagnostics);
  return {std::move(source), std::move(description)};
}

}  // namespace

bool is_scn_file(const std::filesystem::path& path) {
  return !is_model_file(path) && lower_case(path.extension().string()) != ".pbrt";
}

LoadedScene load_with_source(const std::filesystem::path& path, Diagnostics& diagnostics,
                             const LoadOptions& options) {
  LoadedScene loaded = is_model_file(path) ? read_model(path, diagnostics, options)
                                           : read_scene(path, diagnostics, options);
  scene::Description& description = loaded.description;
  restyle(description, options.restylings, options.mode);
  if (!options.environment.empty()) {
    description.chosen_sky = read_texture(options.environment);
    description.files.push_back(options.environment);
  }
  return loaded;
}

}  // namespace lancer
