#include "formats/openscad/reader.h"

#include "base/text.h"
#include "formats/openscad/analyze.h"
#include "formats/openscad/mesh_orders.h"
#include "formats/openscad/parse.h"
#include "formats/openscad/precision.h"
#include "formats/openscad/program.h"
#include "formats/openscad/thin_walls.h"
#include "formats/openscad/viewport.h"
#include "formats/text.h"
#include "scene/validate.h"

namespace lancer::openscad {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return equal_ignoring_case(path.extension().string(), extension);
}

void translate(std::string_view text, const fs::path& path, const LoadOptions& options,
               Warnings& warnings, scene::Description& scene) {
  const Tree tree = parse(text);
  analyze(*tree.root, warnings);
  const Exporter exporter(*tree.root, path, scene.files, warnings);
  Bodies bodies(options.facets ? Facets{} : Facets::for_design(*tree.root), exporter, warnings);
  auto [orders, curves] = add_objects(*tree.root, bodies, scene);
  while (!orders.empty()) {
    add_meshes(orders, bodies, warnings, scene);
    orders = facet_crossed_curves(curves, scene);
  }
}

bool is_empty(const scene::Description& scene) {
  return std::ranges::none_of(scene.objects, &scene::Object::is_shape);
}

bool mentions_time(const fs::path& file) {
  if (!has_extension(file, ".scad")) return false;
  const std::string text = read_text_file(file).text;
  for (size_t at = 0; (at = text.find("$t", at)) != std::string::npos; at += 2) {
    const auto next = static_cast<unsigned char>(text[at + 2]);
    if (std::isalnum(next) == 0 && next != '_') return true;
  }
  return false;
}

/// The result may be empty, and is not yet validated.
LoadedScene read_parts(const fs::path& path, Diagnostics& diagnostics, const LoadOptions& options) {
  LoadedScene loaded;
  Source& source = loaded.source;
  scene::Description& scene = loaded.description;
  scene.become_model({0, 0, 1});
  scene.precision = export_precision;
  scene.files = {path};

  Warnings warnings(source, diagnostics);
  CsgExport exported;
  if (has_extension(path, ".scad")) {
    exported = export_csg(path, options, diagnostics);
    source = {path.string() + " (as .csg)", std::move(exported.text)};
    std::error_code ignored;
    std::ranges::copy_if(
        exported.files, std::back_inserter(scene.files), [&](const fs::path& file) {
          return fs::is_regular_file(file, ignored) && !fs::equivalent(file, path, ignored);
        });
    scene.reads_time = std::ranges::any_of(scene.files, mentions_time);
  } else {
    source = read_text_file(path);
    if (!options.definitions.empty())
      warnings.add(0, "-D changes nothing in a .csg file; use the .scad file that it came from");
  }

  try {
    translate(source.text, path, options, warnings, scene);
  } catch (const Fault& fault) {
    diagnostics.error(source, fault.at(), fault.what());
  }
  diagnostics.stop_on_errors(source);
  add_viewport(exported.output, exported.design, scene);
  return loaded;
}

}  // namespace

bool is_design_file(const fs::path& path) {
  return has_extension(path, ".scad") || has_extension(path, ".csg");
}

LoadedScene read_design(const fs::path& path, Diagnostics& diagnostics,
                        const LoadOptions& options) {
  LoadedScene loaded = read_parts(path, diagnostics, options);
  // Assemblies are often only drawn in the preview, since nobody prints them whole.
  if (is_empty(loaded.description) && has_extension(path, ".scad") &&
      !chosen_preview(options).has_value()) {
    LoadOptions in_preview = options;
    in_preview.definitions.emplace_back("$preview=true");
    loaded = read_parts(path, diagnostics, in_preview);
  }
  if (is_empty(loaded.description)) {
    throw Error(
        fmt::format("{} is empty: it makes no shape, or only shapes marked % or *", path.string()));
  }
  scene::validate(loaded.description, loaded.source, diagnostics);
  return loaded;
}

}  // namespace lancer::openscad
