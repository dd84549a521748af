#include "formats/load.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/model.h"
#include "formats/pbrt/reader.h"
#include "formats/scn/reader.h"
#include "formats/scn/xml_stream.h"
#include "scene/validate.h"

namespace lancer {
namespace {

LoadedScene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                       const LoadOptions& options) {
  std::string bytes = read_file(path, limits::scene_file_bytes);
  const bool is_scn = is_scn_file(path);
  Source source = is_scn ? scn::decode_xml(path, std::move(bytes)) : Source{path, std::move(bytes)};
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
  restyle(description, options.restylings);
  if (!options.environment.empty()) {
    description.chosen_sky = std::make_shared<Bitmap>(read_bitmap(options.environment));
    description.files.push_back(options.environment);
  }
  return loaded;
}

}  // namespace lancer
