#include "formats/openscad/exporter.h"

#include <fstream>
#include <sstream>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/3mf/reader.h"
#include "formats/mesh/read_mesh.h"
#include "formats/openscad/analyze.h"
#include "formats/openscad/cache.h"
#include "formats/openscad/program.h"

namespace lancer::openscad {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

/// OpenSCAD writes each outline as "M x,y L x,y ... z", with y downward.
std::vector<Ring> rings_in_svg(std::string text) {
  constexpr std::string_view opening = " d=\"";
  std::ranges::replace(text, ',', ' ');
  std::vector<Ring> rings;
  for (size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    std::istringstream path(text.substr(at, text.find('"', at) - at));
    path.imbue(std::locale::classic());
    Vec2 corner;
    for (char command = 0; path >> command;) {
      if (command == 'z' || !(path >> corner.x >> corner.y)) continue;
      if (command == 'M' || rings.empty()) rings.emplace_back();
      rings.back().push_back({corner.x, -corner.y});
    }
  }
  return rings;
}

}  // namespace

Exporter::Exporter(const Node& root, const fs::path& design, std::vector<fs::path>& files,
                   Warnings& warnings)
    : warnings_(warnings) {
  for (const fs::path& file : files) {
    if (extension_of(file) == ".ttf" || extension_of(file) == ".otf") fonts_.push_back(file);
  }
  for_each_distinct(root, [&](const Node& node) {
    const std::string name = node.string("file");
    if (name.empty() || imports_.contains(name)) return true;
    try {
      const fs::path file = without_dots(fs::absolute(find_referenced_file(name, design)));
      require_file(file);
      imports_[name] = file;
      if (std::ranges::find(files, file) == files.end()) files.push_back(file);
    } catch (const Error& cause) {
      warnings.add(node.source, fmt::format("this {} is left out: {}", node.name, cause.what()));
    }
    return true;
  });
}

scene::Mesh Exporter::mesh(const Node& node, Facets facets, const Evaluator& evaluator) const {
  scene::Mesh mesh;
  const auto read = [&](const fs::path& file) {
    scene::Mesh raw = read_raw_mesh(file);
    mesh = {.positions = std::move(raw.positions), .triangles = std::move(raw.triangles)};
  };
  const auto file = imports_.find(node.string("file"));
  if (node.name == "import" && file != imports_.end() &&
      (is_mesh_file(file->second) || three_mf::is_3mf_file(file->second))) {
    read(file->second);
  } else {
    fetch(node, facets, evaluator, read);
  }
  if (!needs_centring(node)) return mesh;
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds = merge(bounds, position);
  for (Vec3& position : mesh.positions) position -= bounds.center();
  return mesh;
}

Region Exporter::region(const Node& node, Facets facets, const Evaluator& evaluator) const {
  Region region;
  fetch(node, facets, evaluator, [&](const fs::path& file) {
    region = fill_even_odd(rings_in_svg(read_file(file, limits::scene_file_bytes)));
  });
  if (!needs_centring(node)) return region;
  return transformed(region, translation(-bounds_of(region).center()));
}

void Exporter::fetch(const Node& node, Facets facets, const Evaluator& evaluator,
                     const Reader& read) const {
  if (is_leaf(node.kind) && node.kind != Kind::text && !imports_.contains(node.string("file")))
    return;
  const Script script = write_script(node, facets, evaluator, imports_, fonts_);
  const fs::path program = find_openscad("to work it out");
  const std::string name =
      cache::name_for(script, program) + (node.dimension == Dimension::flat ? ".svg" : ".stl");
  if (const std::optional<fs::path> kept = cache::find(name)) {
    if (!fs::is_empty(*kept)) read(*kept);
    return;
  }
  const TemporaryFolder work;
  const std::string bytes = run(node, script, program, work.path() / name);
  if (!bytes.empty()) read(work.path() / name);
  cache::keep(name, bytes);
}

std::string Exporter::run(const Node& node, const Script& script, const fs::path& program,
                          const fs::path& output) const {
  const fs::path input = output.parent_path() / "subtree.scad";
  if (!(std::ofstream(input, std::ios::binary) << script.text << std::flush))
    throw Error(fmt::format("cannot write {}", input.string()));
  Command command{program, {"-o", output, input}, output.parent_path(), limits::openscad_seconds};
  if (node.dimension == Dimension::solid) command.arguments.emplace_back("--export-format=binstl");
  const Outcome outcome = run_program(command);

  for (const Message& message : messages_in(outcome.output)) {
    if (message.text.starts_with("variable id not specified"))
      throw Error("an SVG's id or layer can only be chosen by an OpenSCAD newer than 2021.01");
    if (message.severity == Severity::error && !outcome.succeeded)
      throw Error("OpenSCAD: " + message.text);
    warnings_.add(node.source, "OpenSCAD: " + message.text);
  }
  if (outcome.succeeded) return read_file(output, limits::scene_file_bytes);
  if (outcome.output.find("Current top level object is") != std::string::npos) return {};
  throw Error(describe_failure(outcome));
}

}  // namespace lancer::openscad
