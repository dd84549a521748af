#pragma once

#include <functional>

#include "formats/openscad/region.h"
#include "formats/openscad/report.h"
#include "formats/openscad/script.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// Reads the files that a design imports, and has OpenSCAD mesh the subtrees that we cannot.
/// Threads may share it.
class Exporter {
 public:
  /// Adds the files that `root` imports to `files`, and takes the fonts from among them.
  Exporter(const Node& root, const std::filesystem::path& design,
           std::vector<std::filesystem::path>& files, Warnings& warnings);

  scene::Mesh mesh(const Node& node, Facets facets, const Evaluator& evaluator) const;
  Region region(const Node& node, Facets facets, const Evaluator& evaluator) const;

 private:
  using Reader = std::function<void(const std::filesystem::path&)>;

  /// Does not call `read` if the result is empty.
  void fetch(const Node& node, Facets facets, const Evaluator& evaluator, const Reader& read) const;
  std::string run(const Node& node, const Script& script, const std::filesystem::path& program,
                  const std::filesystem::path& output) const;

  ImportedFiles imports_;
  std::vector<std::filesystem::path> fonts_;
  Warnings& warnings_;
};

}  // namespace lancer::openscad
