#include "formats/gltf/materials.h"

#include <fmt/format.h>

#include "base/references.h"

namespace lancer::gltf {
namespace {

using scene::Material;
using scene::VertexColors;

const Json& or_empty(const Json* object) {
  static const Json empty = Json::object();
  return object == nullptr ? empty : *object;
}

float share_in(const Json& object, const char* name, float otherwise) {
  return std::clamp(object.value(name, otherwise), 0.0F, 1.0F);
}

scene::Wrap wrap_in(const Json& sampler, const char* name) {
  constexpr uint32_t clamp_to_edge = 33071, mirrored_repeat = 33648;
  const uint32_t mode = whole_in(sampler, name, 0);
  if (mode == clamp_to_edge) return scene::Wrap::clamp;
  return mode == mirrored_repeat ? scene::Wrap::mirror : scene::Wrap::repeat;
}

/// glTF scales (u, v), turns it and then shifts it. We shift it first.
void read_transform(const Json& transform, scene::TextureMap& map) {
  const auto [scale_u, scale_v] = transform.value("scale", std::array{1.0, 1.0});
  const auto [shift_u, shift_v] = transform.value("offset", std::array{0.0, 0.0});
  const auto tile_for = [](double scale) { return std::abs(scale) > 1e-9 ? 1 / scale : 1e9; };
  map.angle = transform.value("rotation", 0.0);
  map.tile = {tile_for(scale_u), tile_for(scale_v)};
  const double cosine = std::cos(map.angle);
  const double sine = std::sin(map.angle);
  map.origin = {map.tile.x * (sine * shift_v - cosine * shift_u),
                -map.tile.y * (sine * shift_u + cosine * shift_v)};
}

bool has_holes(const Bitmap& bitmap) {
  for (size_t i = 3; i < bitmap.bytes.size(); i += 4) {
    if (bitmap.bytes[i] < 255) return true;
  }
  return bitmap.has_alpha && bitmap.bytes.empty();
}

}  // namespace

Rgb color_in(const Json& object, const char* name, Rgb otherwise) {
  const Json* list = child(object, name);
  return list == nullptr ? otherwise : max(black, {list->at(0), list->at(1), list->at(2)});
}

scene::Finish Materials::finish(const Json* entry, const scene::Mesh& mesh) {
  if (entry == nullptr && mesh.colors.empty()) return {};
  VertexColors colors = mesh.colors.empty() ? VertexColors::nothing : VertexColors::diffuse;
  if (or_empty(entry).value("alphaMode", "OPAQUE") != "OPAQUE" &&
      std::ranges::any_of(mesh.colors, [](const Rgba& color) { return color.alpha < 1; })) {
    colors = VertexColors::diffuse_and_alpha;
  }
  Id<Material>& front = fronts_[{entry, colors}];
  if (!front) {
    Material material = entry == nullptr ? scene::plastic(white) : read(*entry);
    material.vertex_colors = colors;
    front = scene_.materials.add(material);
  }

  // A back that no ray can reach is left alone, since unseen backs make shadow rays slower.
  Material back = scene_.materials[front];
  const bool is_volume = !is_black(back.transparent) && !back.is_thin;
  const bool is_hidden = mesh.closure == scene::Closure::outward && !back.lets_light_through();
  if (entry == nullptr || entry->value("doubleSided", false) || is_volume || is_hidden)
    return {front};
  back.alpha = 0;
  back.emission = black;
  Id<Material>& unseen = unseen_backs_[front];
  if (!unseen) unseen = scene_.materials.add(back);
  return {front, unseen};
}

Material Materials::read(const Json& entry) {
  const Json* older = extension(entry, "KHR_materials_pbrSpecularGlossiness");
  const bool is_older = older != nullptr && !entry.contains("pbrMetallicRoughness");
  const Json& base = is_older ? *older : or_empty(child(entry, "pbrMetallicRoughness"));
  const char* color_name = is_older ? "diffuseFactor" : "baseColorFactor";
  const float strength =
      or_empty(extension(entry, "KHR_materials_emissive_strength")).value("emissiveStrength", 1.0F);
  Material material{.diffuse = min(white, color_in(base, color_name, white)),
                    .emission = std::max(0.0F, strength) * color_in(entry, "emissiveFactor", black),
                    .refraction_index = std::max(
                        1.0F, or_empty(extension(entry, "KHR_materials_ior")).value("ior", 1.5F)),
                    .metallic = share_in(base, "metallicFactor", is_older ? 0 : 1),
                    .roughness = share_in(base, "roughnessFactor", is_older ? 0.6F : 1),
                    .color_map = map(base, is_older ? "diffuseTexture" : "baseColorTexture", true),
                    .normal_map = map(entry, "normalTexture", false),
                    .emission_map = map(entry, "emissiveTexture", true),
                    .surface_map = map(base, "metallicRoughnessTexture", false),
                    .model = scene::Model::surface};
  read_alpha(entry, base.contains(color_name) ? base.at(color_name).at(3).get<float>() : 1,
             material);
  read_glass(entry, material);
  if (extension(entry, "KHR_materials_unlit") == nullptr) return material;
  return {.emission = material.diffuse,
          .alpha = material.alpha,
          .alpha_map = material.alpha_map,
          .emission_map = material.color_map};
}

void Materials::read_alpha(const Json& entry, float factor, Material& material) {
  const std::string mode = entry.value("alphaMode", "OPAQUE");
  if (mode == "OPAQUE") return;
  const bool is_mask = mode == "MASK";
  const float cutoff = entry.value("alphaCutoff", 0.5F);
  material.alpha = is_mask ? static_cast<float>(factor >= cutoff) : std::clamp(factor, 0.0F, 1.0F);
  if (!material.color_map || material.alpha == 0 || (is_mask && cutoff <= 0)) return;
  scene::TextureMap holes = scene_.texture_maps[material.color_map];
  holes.holds_color = false;
  material.alpha_cutoff = is_mask ? cutoff / factor : 0;
  if (has_holes(*scene_.textures[holes.texture].bitmap))
    material.alpha_map = scene_.texture_maps.add(holes);
}

void Materials::read_glass(const Json& entry, Material& material) {
  const Json& transmission = or_empty(extension(entry, "KHR_materials_transmission"));
  material.transparent = grey(share_in(transmission, "transmissionFactor", 0));
  material.tints_glass = true;
  if (is_black(material.transparent)) return;
  material.transparent_map = map(transmission, "transmissionTexture", false);
  // How thick it is only matters to rasterisers: a ray finds that out.
  const Json& volume = or_empty(extension(entry, "KHR_materials_volume"));
  material.is_thin = !(volume.value("thicknessFactor", 0.0) > 0);
  const float distance = volume.value("attenuationDistance", 0.0F);
  if (material.is_thin || !(distance > 0)) return;
  const Rgb left = color_in(volume, "attenuationColor", white);
  const auto rate = [&](float share) {
    return std::log(1 / std::clamp(share, 1e-6F, 1.0F)) / distance;
  };
  material.absorption = {rate(left.r), rate(left.g), rate(left.b)};
}

Id<scene::TextureMap> Materials::map(const Json& owner, const char* name, bool holds_color) {
  constexpr uint32_t nearest = 9728;
  const Json* use = child(owner, name);
  if (use == nullptr) return {};
  const Json& entry = file_.json().at("textures").at(whole(use->at("index")));
  if (!entry.contains("source")) return {};
  const Json& sampler = entry.contains("sampler")
                            ? file_.json().at("samplers").at(whole(entry["sampler"]))
                            : or_empty(nullptr);
  const Json& transform = or_empty(extension(*use, "KHR_texture_transform"));
  const uint32_t uv_set = whole_in(transform, "texCoord", whole_in(*use, "texCoord", 0));
  if (uv_set > 3) throw Error(fmt::format("a texture uses UV set {}, and the limit is 3", uv_set));
  scene::TextureMap result{.texture = texture(whole(entry["source"])),
                           .wrap_u = wrap_in(sampler, "wrapS"),
                           .wrap_v = wrap_in(sampler, "wrapT"),
                           .uv_set = static_cast<uint8_t>(uv_set),
                           .linear_filter = whole_in(sampler, "magFilter", 0) != nearest,
                           .strength = use->value("scale", 1.0F),
                           .holds_color = holds_color};
  read_transform(transform, result);
  return scene_.texture_maps.add(result);
}

Id<scene::Texture> Materials::texture(size_t image) {
  Id<scene::Texture>& id = textures_[image];
  if (id) return id;
  if (const aiTexture* inside = file_.embedded_image(image))
    return id = scene_.textures.add({{}, std::make_shared<Bitmap>(decode_embedded(*inside))});
  const std::string uri = file_.json().at("images").at(image).at("uri");
  const std::filesystem::path path = find_referenced_file(path_in_uri(uri), file_.path());
  return id = scene_.textures.add({path, read_texture(path)});
}

}  // namespace lancer::gltf
