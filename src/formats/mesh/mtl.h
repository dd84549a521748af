#pragma once

#include <set>
#include <unordered_map>

#include "formats/mesh/mtl_entry.h"
#include "formats/mesh/text_file.h"

namespace lancer {

/// The MTL files of one OBJ file. Models are often passed on without them and are still worth
/// seeing, so what is missing is a warning.
class MtlLibraries {
 public:
  MtlLibraries(const MeshJob& job, TextFile& obj)
      : job_(job), obj_(obj), images_(job.scene, job.diagnostics) {}

  /// `names` is what follows "mtllib", at that place of the OBJ file.
  void read(std::string_view names, SourceOffset at);
  /// A model that was renamed often keeps the old name of its library inside.
  void read_namesake_if_none();

  /// Adds it to the scene. Empty if no library defines it.
  Id<scene::Material> material(std::string_view name, SourceOffset at);

 private:
  bool read_file(std::string_view name);

  const MeshJob& job_;
  TextFile& obj_;
  MeshImages images_;
  std::set<std::filesystem::path> files_;
  std::set<std::string> statements_;
  std::vector<std::pair<std::string, SourceOffset>> missing_;
  std::vector<MtlEntry> entries_;
  std::unordered_map<std::string, size_t> by_name_, by_lower_case_name_;
};

}  // namespace lancer
