#include "formats/load.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/mitsuba/reader.h"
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
      "cannot open {}: Lancer reads .scn, .pbrt, Mitsuba's .xml, .scad, .csg, .gltf, .glb, .obj, "
      ".ply, .stl, .3mf, .3ds and .ase files, and not {}",
      path.string(), extension));
}

bool is_pbrt_file(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".pbrt";
}

scene::Description translate(const Source& source, Diagnostics& diagnostics,
                             const LoadOptions& options) {
  if (is_pbrt_file(source.path)) return pbrt::read_scene(source, diagnostics);
  if (mitsuba::is_scene(source)) return mitsuba::read_scene(source, diagnostics, options);
  return scn::read_scene(source, diagnostics, options);
}

LoadedScene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options) {
  refuse_known_strangers(path);
  Source source = read_text_file(path);
  scene::Description description = translate(source, diagnostics, options);
  diagnostics.stop_on_errors(source);
  scene::validate(description, source, diagnostics);
  return {std::move(source), std::move(description)};
}

}  // namespace

bool is_scn_file(const std::filesystem::path& path) {
  return !is_model_file(path) && !is_pbrt_file(path) && !mitsuba::is_scene_file(path);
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
