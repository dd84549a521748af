#pragma once

#include <map>

#include "formats/mesh/assimp.h"
#include "scene/description.h"

namespace lancer {

/// How a format gives its materials' colours. Where it gives none, Assimp makes some up.
enum class Coloring : uint8_t { none, linear, srgb };

/// Turns the materials of MTL and its like into glTF's kind.
class MeshMaterials {
 public:
  MeshMaterials(std::filesystem::path path, const aiScene& file, Coloring coloring,
                scene::Description& scene)
      : path_(std::move(path)), file_(file), coloring_(coloring), scene_(scene) {}

  /// Empty if the file says nothing of how that part looks. Throws `Error` for a missing image.
  Id<scene::Material> read(unsigned index, bool has_vertex_colors);

 private:
  void read_values(const aiMaterial& given, scene::Material& material) const;
  void read_maps(const aiMaterial& given, scene::Material& material);
  std::optional<scene::TextureMap> map_of(const aiMaterial& given, aiTextureType use);
  Id<scene::Texture> texture(const std::string& name);

  std::filesystem::path path_;
  const aiScene& file_;
  Coloring coloring_;
  scene::Description& scene_;
  std::map<std::string, Id<scene::Texture>> textures_;
};

}  // namespace lancer
