#include "formats/mesh/materials.h"

#include <utility>

#include <assimp/ObjMaterial.h>

#include "base/error.h"
#include "base/references.h"

namespace lancer {
namespace {

template <class T>
std::optional<T> property(const aiMaterial& given, const char* key, unsigned use, unsigned index) {
  T value{};
  return given.Get(key, use, index, value) == AI_SUCCESS ? std::optional(value) : std::nullopt;
}

Rgb to_rgb(const aiColor3D& color) {
  if (!std::isfinite(color.r + color.g + color.b))
    throw Error("a material's colour is infinite or not a number");
  return max(black, {color.r, color.g, color.b});
}

/// Exporters write normal maps as `map_Bump`. Those are blue, where a height map is grey.
bool looks_like_normals(const Bitmap& bitmap) {
  std::array<double, 4> sum{};
  for (size_t i = 0; i < bitmap.bytes.size(); ++i) sum[i % 4] += bitmap.bytes[i];
  for (size_t i = 0; i < bitmap.floats.size(); ++i) sum[i % 4] += bitmap.floats[i];
  return sum[2] > 1.3 * std::max(sum[0], sum[1]);
}

}  // namespace

Id<scene::Material> MeshMaterials::read(unsigned index, bool has_vertex_colors) {
  const aiMaterial& given = *file_.mMaterials[index];
  const bool has_values =
      coloring_ != Coloring::none && given.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME);
  const bool has_image = given.GetTextureCount(aiTextureType_DIFFUSE) > 0;
  if (!has_values && !has_image && !has_vertex_colors) return {};
  scene::Material material = scene::plastic(white);
  if (has_values) read_values(given, material);
  // Exporters leave their default grey beside an image, and do not mean the product.
  if (has_image || has_vertex_colors) material.diffuse = white;
  if (has_vertex_colors && !has_image) material.vertex_colors = scene::VertexColors::diffuse;
  read_maps(given, material);
  return scene_.materials.add(material);
}

void MeshMaterials::read_values(const aiMaterial& given, scene::Material& material) const {
  const auto color = [&](const char* key, unsigned use, unsigned index) {
    const Rgb found = to_rgb(property<aiColor3D>(given, key, use, index).value_or(aiColor3D(0)));
    return coloring_ == Coloring::srgb ? linear_from_srgb(found) : found;
  };
  const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  material.diffuse = color(AI_MATKEY_COLOR_DIFFUSE);
  material.emission = color(AI_MATKEY_COLOR_EMISSIVE);
  const float exponent = property<float>(given, AI_MATKEY_SHININESS).value_or(-1);
  if (exponent >= 0) {
    material.roughness =
        is_black(color(AI_MATKEY_COLOR_SPECULAR)) ? 0.8F : std::pow(2 / (exponent + 2), 0.25F);
  }
  material.roughness =
      share(property<float>(given, AI_MATKEY_ROUGHNESS_FACTOR).value_or(material.roughness));
  material.metallic = share(property<float>(given, AI_MATKEY_METALLIC_FACTOR).value_or(0));
  const float diffuse_alpha =
      property<aiColor4D>(given, AI_MATKEY_COLOR_DIFFUSE).value_or(aiColor4D(1)).a;
  material.alpha = share(diffuse_alpha * property<float>(given, AI_MATKEY_OPACITY).value_or(1));

  const int illumination = property<int>(given, AI_MATKEY_OBJ_ILLUM).value_or(0);
  const float index = property<float>(given, AI_MATKEY_REFRACTI).value_or(1);
  if ((illumination == 4 || illumination == 6 || illumination == 7) && index > 1 &&
      material.alpha < 1) {
    material.transparent = grey(1 - std::exchange(material.alpha, 1));
    material.refraction_index = index;
  }
}

void MeshMaterials::read_maps(const aiMaterial& given, scene::Material& material) {
  if (auto map = map_of(given, aiTextureType_DIFFUSE)) {
    map->holds_color = true;
    material.color_map = scene_.texture_maps.add(*map);
  }
  if (auto map = map_of(given, aiTextureType_EMISSIVE)) {
    map->holds_color = true;
    material.emission_map = scene_.texture_maps.add(*map);
    if (is_black(material.emission)) material.emission = white;
  }
  if (const auto map = map_of(given, aiTextureType_OPACITY))
    material.alpha_map = scene_.texture_maps.add(*map);
  if (const auto map = map_of(given, aiTextureType_HEIGHT)) {
    const bool is_normals = looks_like_normals(*scene_.textures[map->texture].bitmap);
    (is_normals ? material.normal_map : material.bump_map) = scene_.texture_maps.add(*map);
  }
  if (const auto map = map_of(given, aiTextureType_NORMALS))
    material.normal_map = scene_.texture_maps.add(*map);
}

std::optional<scene::TextureMap> MeshMaterials::map_of(const aiMaterial& given, aiTextureType use) {
  aiString name;
  std::array<aiTextureMapMode, 3> modes{};
  if (given.GetTexture(use, 0, &name, nullptr, nullptr, nullptr, nullptr, modes.data()) !=
      AI_SUCCESS)
    return std::nullopt;
  const auto wrap = [](aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return scene::Wrap::mirror;
    return mode == aiTextureMapMode_Clamp ? scene::Wrap::clamp : scene::Wrap::repeat;
  };
  return scene::TextureMap{.texture = texture(name.C_Str()),
                           .wrap_u = wrap(modes[0]),
                           .wrap_v = wrap(modes[1]),
                           .linear_filter = true};
}

Id<scene::Texture> MeshMaterials::texture(const std::string& name) {
  Id<scene::Texture>& id = textures_[name];
  if (id) return id;
  if (const aiTexture* inside = file_.GetEmbeddedTexture(name.c_str()))
    return id = scene_.textures.add({{}, std::make_shared<Bitmap>(decode_embedded(*inside))});
  const std::filesystem::path path = find_referenced_file(name, path_);
  return id = scene_.textures.add({path, read_texture(path)});
}

}  // namespace lancer
