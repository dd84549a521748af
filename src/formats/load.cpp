#include "formats/load.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/mitsuba/reader.h"
#include "formats/model.h"
#include "formats/pbrt/reader.h"
#include "formats/scn/reader.h"
#include "formats/shot/shot_file.h"
#include "formats/text.h"
#include "scene/apply_shot.h"
#include "scene/validate.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

/// Any other name is tried as a .scn, since editors add endings such as .txt and .xml.
void refuse_known_strangers(const fs::path& path) {
  constexpr std::string_view strangers =
      ".3dm .abc .amf .blend .c4d .dae .dwg .dxf .exr .f3d .fbx .fcstd .gz .hdr .jpeg .jpg .max "
      ".mtl .off .png .pov .rar .skp .sldprt .svg .usd .usda .usdc .usdz .wrl .x3d .zip ";
  const std::string extension = lower_case(path.extension().string());
  if (extension.empty() || strangers.find(extension + ' ') == std::string_view::npos) return;
  require_file(path);
  throw Error(
      fmt::format("cannot open {}: Lancer reads .scn, .pbrt, Mitsuba's .xml, {} files, and not {}",
                  path.string(), model_extensions, extension));
}

bool is_pbrt_file(const fs::path& path) { return lower_case(path.extension().string()) == ".pbrt"; }

scene::Description translate(const Source& source, Diagnostics& diagnostics,
                             const LoadOptions& options) {
  if (is_pbrt_file(source.path)) return pbrt::read_scene(source, diagnostics);
  if (mitsuba::is_scene(source)) return mitsuba::read_scene(source, diagnostics, options);
  return scn::read_scene(source, diagnostics, options);
}

/// What is said outside wins. Choices among a model's own variants are only for that model.
LoadOptions overridden(const scn::ShotFile& file, bool is_its_model, LoadOptions options) {
  const LoadOptions& saved = file.options;
  const bool has_light = options.shot.lighting || !options.environment.empty();
  scene::Shot shot = saved.shot;
  if (has_light) shot.lighting.reset();
  if (!has_light) options.environment = saved.environment;
  options.shot = overridden(shot, options.shot);
  if (!is_its_model) return options;
  options.definitions.insert(options.definitions.begin(), saved.definitions.begin(),
                             saved.definitions.end());
  options.facets |= saved.facets;
  if (options.parameters.empty()) options.parameters = saved.parameters;
  for (const auto choice : {&LoadOptions::preset, &LoadOptions::variant, &LoadOptions::animation,
                            &LoadOptions::plate}) {
    if ((options.*choice).empty()) options.*choice = saved.*choice;
  }
  return options;
}

LoadedScene read_bare_model(const fs::path& path, Diagnostics& diagnostics,
                            const LoadOptions& options) {
  LoadedScene loaded = read_model(path, diagnostics, options);
  loaded.model = {path, options, loaded.description};
  return loaded;
}

/// Adds the file's own choices to `options`.
LoadedScene read_model_of_shot(Source source, Diagnostics& diagnostics, LoadOptions& options) {
  const scn::ShotFile file = scn::read_shot(source, diagnostics);
  if (file.model.empty())
    throw Error(
        fmt::format("{} names no model; give it one with file=\"...\", or apply it with --shot",
                    source.path.string()));
  const fs::path path = find_referenced_file(file.model, source.path);
  if (!is_model_file(path))
    throw Error(fmt::format("{}: a Shot is of a {} file", source.path.string(), model_extensions));
  options = overridden(file, true, options);
  LoadedScene loaded = read_bare_model(path, diagnostics, options);
  if (loaded.model) loaded.model->shot_file = std::move(source);
  std::vector<fs::path>& files = loaded.description.files;
  files.insert(files.begin(), file.files.begin(), file.files.end());
  return loaded;
}

LoadedScene read_any(const fs::path& path, Diagnostics& diagnostics, LoadOptions& options) {
  if (is_model_file(path)) return read_bare_model(path, diagnostics, options);
  refuse_known_strangers(path);
  Source source = read_text_file(path);
  if (scn::is_shot(source)) return read_model_of_shot(std::move(source), diagnostics, options);
  scene::Description description = translate(source, diagnostics, options);
  diagnostics.stop_on_errors(source);
  scene::validate(description, source, diagnostics);
  return {std::move(source), std::move(description)};
}

scn::ShotFile read_applied_shot(const fs::path& path, Diagnostics& diagnostics) {
  const Source source = read_text_file(path);
  if (!scn::is_shot(source))
    throw Error(
        fmt::format("--shot: {} holds no Shot; the viewer saves one for a model", path.string()));
  return scn::read_shot(source, diagnostics);
}

}  // namespace

bool is_scn_file(const fs::path& path) {
  return !is_model_file(path) && !is_pbrt_file(path) && !mitsuba::is_scene_file(path);
}

LoadedScene load_with_source(const fs::path& path, Diagnostics& diagnostics, LoadOptions options) {
  scn::ShotFile applied;
  if (!options.shot_file.empty()) applied = read_applied_shot(options.shot_file, diagnostics);
  options = overridden(applied, false, options);
  LoadedScene loaded = read_any(path, diagnostics, options);
  scene::Description& description = loaded.description;
  description.files.insert(description.files.end(), applied.files.begin(), applied.files.end());
  if (!options.environment.empty()) {
    description.chosen_sky = scene::metered(read_texture(options.environment));
    description.files.push_back(options.environment);
  }
  if (loaded.model) {
    loaded.model->bare.files = description.files;
    loaded.model->bare.chosen_sky = description.chosen_sky;
  }
  apply_shot(description, overridden(description.shot, options.shot), options.mode,
             [&](const std::string& warning) {
               diagnostics.warn_once(warning, {loaded.own_source().path}, 0, warning);
             });
  return loaded;
}

}  // namespace lancer
