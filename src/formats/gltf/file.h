#pragma once

#include <memory>

#include <nlohmann/json.hpp>

#include "base/diagnostics.h"
#include "formats/mesh/assimp.h"

namespace lancer::gltf {

using Json = nlohmann::json;

/// A .gltf or .glb file. Assimp decodes its buffers, meshes and nodes. Materials, lights and
/// cameras are taken from the JSON, because Assimp loses parts of each: the UV set of a texture
/// transform, the second use of a light. To join the two, Assimp is given a copy in which each
/// node, mesh, material and image is named by its index.
class File {
 public:
  /// Warns of the extensions that are left out. Throws `Error` or `Json::exception`.
  File(const std::filesystem::path& path, Diagnostics& diagnostics);

  const AssimpFile& decoded() const { return *decoded_; }
  const std::filesystem::path& path() const { return source_.path; }
  const Json& json() const { return json_; }

  /// The entry of a list such as "nodes" that something of Assimp's came from. Null if none.
  const Json* entry(const char* list, const aiString& name) const;
  /// Null if the image is not inside the file.
  const aiTexture* embedded_image(size_t index) const;

  /// Assimp silently drops the faces whose indices are out of range.
  void require_all_faces(const aiMesh& part) const;
  /// Its buffers, and its images whether Lancer uses them or not.
  std::vector<std::filesystem::path> side_files() const;

  /// Points at the first place where the JSON has `word` in quotes.
  void warn(const std::string& word, std::string message) const;

 private:
  void check_extensions() const;
  void check_nodes() const;
  SourceOffset place_of(const std::string& word) const;
  [[noreturn]] void fail(size_t at, std::string message) const;

  Diagnostics& diagnostics_;
  Source source_;  ///< The JSON alone.
  Json json_;
  std::unique_ptr<AssimpFile> decoded_;
};

/// Null if it is absent.
const Json* child(const Json& object, const char* name);
const Json* extension(const Json& object, const char* name);

/// An index, a count or a code. Throws `Error` for any other number.
uint32_t whole(const Json& value);
uint32_t whole_in(const Json& object, const char* name, uint32_t otherwise);

/// The path that a URI stands for. Throws `Error` if it is not a file's.
std::string path_in_uri(std::string_view uri);

}  // namespace lancer::gltf
