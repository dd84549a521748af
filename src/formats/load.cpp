#include "formats/load.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/mesh/read_mesh.h"
#include "formats/openscad/reader.h"
#include "formats/pbrt/reader.h"
#include "formats/scn/reader.h"
#include "formats/scn/xml_stream.h"
#include "scene/validate.h"

namespace lancer {

LoadedScene load_with_source(const std::filesystem::path& path, Diagnostics& diagnostics,
                             const LoadOptions& options) {
  if (openscad::is_design_file(path)) return openscad::read_design(path, diagnostics, options);
  if (is_mesh_file(path)) {
    throw Error(
        fmt::format("{0} is a mesh, not a scene; place it in a .scn file: "
                    "<Scene><Mesh file=\"{0}\"/></Scene>",
                    path.string()));
  }
  const bool is_pbrt = lower_case(path.extension().string()) == ".pbrt";
  std::string bytes = read_file(path, limits::scene_file_bytes);
  Source source =
      is_pbrt ? Source{path, std::move(bytes)} : scn::decode_xml(path, std::move(bytes));
  scene::Description description =
      (is_pbrt ? pbrt::read_scene : scn::read_scene)(source, diagnostics);
  diagnostics.stop_on_errors(source);
  scene::validate(description, source, diagnostics);
  return {std::move(source), std::move(description)};
}

}  // namespace lancer
