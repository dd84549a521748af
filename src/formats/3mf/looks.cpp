#include "formats/3mf/looks.h"

#include <fmt/format.h>

namespace lancer::three_mf {
namespace {

using Kind = PropertyGroup::Kind;

const PropertyGroup& group_of(const ModelPart& part, uint32_t id) {
  const auto found = part.groups.find(id);
  if (found == part.groups.end())
    throw Error(fmt::format("its property group {} does not exist", id));
  return found->second;
}

template <class T>
const T& entry_of(const std::vector<T>& entries, const Property& property, size_t corner) {
  if (property.entries[corner] < entries.size()) return entries[property.entries[corner]];
  throw Error(fmt::format("there is no entry {}: its property group {} has {}, numbered from 0",
                          property.entries[corner], property.group, entries.size()));
}

const Display* display_of(const ModelPart& part, uint32_t id, uint32_t entry) {
  const auto found = part.displays.find(id);
  if (found == part.displays.end() || found->second.empty()) return nullptr;
  return &found->second[std::min<size_t>(entry, found->second.size() - 1)];
}

Rgb blended(Rgb below, Rgba above, bool multiplies) {
  return multiplies ? below * above.rgb : mix(below, above.rgb, above.alpha);
}

}  // namespace

void Looks::add_layer(const ModelPart& part, const Property& property, bool multiplies,
                      StyleKey& key) {
  const PropertyGroup& group = group_of(part, property.group);
  Layer& layer = layers_.emplace_back(Layer{.multiplies = multiplies});
  if (group.kind == Kind::texture) {
    const auto texture = part.textures.find(group.texture);
    if (texture == part.textures.end())
      throw Error(fmt::format("its texture {} does not exist", group.texture));
    layer.texture = &texture->second;
    for (size_t k = 0; k < 3; ++k) layer.uvs[k] = entry_of(group.uvs, property, k);
    return;
  }
  // A material covers a whole triangle, where colours blend across it.
  const bool is_material = group.kind == Kind::materials;
  for (size_t k = 0; k < 3; ++k)
    layer.colors[k] = entry_of(group.colors, property, is_material ? 0 : k).value;
  if (layers_.size() > 1) return;
  key.display = display_of(part, entry_of(group.colors, property, 0).display, property.entries[0]);
  // Some exporters leave alpha at 0, and no part that is printed is unseen.
  if (is_material && layer.colors[0].alpha > 0) key.alpha = layer.colors[0].alpha;
}

/// A mesh has one colour map, so the images that lie elsewhere than the top one are left out.
void Looks::keep_one_chart(Look& look) {
  for (const Layer& layer : layers_) {
    if (layer.texture != nullptr) look.uvs = layer.uvs;
  }
  const auto is_elsewhere = [&](const Layer& layer) {
    return layer.texture != nullptr && layer.uvs != look.uvs;
  };
  if (std::erase_if(layers_, is_elsewhere) > 0) has_lost_layers_ = true;
}

Look Looks::look_of(const ModelPart& part, const Property& property) {
  Look look;
  if (!part.groups.contains(property.group)) {
    has_lost_groups_ = has_lost_groups_ || property.group != no_index;
    look.colors.fill(linear_from_srgb(scene::unpainted_color));
    return look;
  }
  StyleKey key;
  layers_.clear();
  const PropertyGroup& group = group_of(part, property.group);
  if (group.kind != Kind::layers) add_layer(part, property, false, key);
  for (size_t i = 0; i < group.layer_groups.size(); ++i) {
    Property inner{group.layer_groups[i]};
    for (size_t k = 0; k < 3; ++k) {
      const std::vector<uint32_t>& entries = entry_of(group.layer_entries, property, k);
      inner.entries[k] = i < entries.size() ? entries[i] : 0;
    }
    add_layer(part, inner, i > 0 && i <= group.multiplies.size() && group.multiplies[i - 1], key);
  }
  keep_one_chart(look);
  for (const Layer& layer : layers_) {
    const auto [rgb, alpha] = layer.colors[0];
    if (look.uvs) {
      key.layers.emplace_back(layer.texture, std::array{rgb.r, rgb.g, rgb.b, alpha},
                              layer.multiplies);
      continue;
    }
    for (size_t k = 0; k < 3; ++k) {
      look.colors[k] = &layer == layers_.data()
                           ? layer.colors[k].rgb
                           : blended(look.colors[k], layer.colors[k], layer.multiplies);
    }
  }
  const auto [entry, is_new] = style_of_key_.try_emplace(key, styles_.size());
  if (is_new) styles_.push_back(style_of(part, key));
  look.style = entry->second;
  return look;
}

scene::Material Looks::style_of(const ModelPart& part, const StyleKey& key) {
  scene::Material material = scene::plastic(white);
  material.alpha = key.alpha;
  if (const Display* display = key.display) {
    material.metallic = display->metallic;
    material.roughness = display->roughness;
    material.reflectance = display->reflectance;
    if (display->refraction_index) {
      material.refraction_index = *display->refraction_index;
      material.transparent = white;
      material.absorption = part.metres_a_unit * display->attenuation;
      material.alpha = 1;
    }
  }
  if (!key.layers.empty()) add_layered_maps(material);
  return material;
}

/// Its alpha is how much of the first layer still shows.
Rgba Looks::stacked_color(std::span<const Layer> layers, std::span<const Rgba> texels) {
  Rgba sum{white, 1};
  auto texel = texels.begin();
  for (size_t i = 0; i < layers.size(); ++i) {
    const bool is_image = layers[i].texture != nullptr;
    Rgba own = is_image ? *texel++ : layers[i].colors[0];
    if (is_image) own.rgb = linear_from_srgb(own.rgb);
    sum.rgb = i == 0 ? own.rgb : blended(sum.rgb, own, layers[i].multiplies);
    if (i > 0 && !layers[i].multiplies) sum.alpha *= 1 - own.alpha;
  }
  return sum;
}

void Looks::add_layered_maps(scene::Material& material) {
  std::vector<TextureImage::Shared> images;
  scene::TextureMap map;
  ImageSize size{1, 1};
  for (const Layer& layer : layers_) {
    if (layer.texture == nullptr) continue;
    map = layer.texture->map;
    map.texture = image(*layer.texture);
    const ImageSize own = images.emplace_back(scene_.textures[map.texture].image)->size();
    if (int64_t{own.width} * own.height > int64_t{size.width} * size.height) size = own;
  }
  // Each other colour under an image needs a copy of it, and a file may have very many.
  constexpr double max_baked_texels = 1e8;
  if (layers_.size() > 1) baked_texels_ += static_cast<double>(size.width) * size.height;
  has_lost_layers_ = has_lost_layers_ || baked_texels_ > max_baked_texels;
  if (layers_.size() == 1 || baked_texels_ > max_baked_texels) {
    material.color_map = scene_.texture_maps.add(map);
    return;
  }

  const auto baked_map = [&](Rgb (*from_stack)(Rgba)) {
    const auto texel = [from_stack, layers = layers_](std::span<const Rgba> texels) {
      return from_stack(stacked_color(layers, texels));
    };
    map.texture = scene_.textures.add({{}, TextureImage::combined(size, images, texel)});
    return scene_.texture_maps.add(map);
  };
  material.color_map = baked_map([](Rgba stack) { return srgb_from_linear(stack.rgb); });
  if (material.metallic == 0 && is_black(material.transparent)) return;
  // What covers metal or glass is paint.
  map.holds_color = false;
  material.surface_map = material.transparent_map =
      baked_map([](Rgba stack) { return Rgb{stack.alpha, 1, stack.alpha}; });
}

Id<scene::Texture> Looks::image(const Texture& texture) {
  Id<scene::Texture>& id = images_[Package::normal_name(texture.path)];
  if (id) return id;
  return id = scene_.textures.add(
             {{}, TextureImage::decode(package_.read(texture.path), texture.path)});
}

Id<scene::Material> Looks::material(uint32_t style, std::optional<Rgb> color, bool is_closed) {
  if (style == 0 && color == linear_from_srgb(scene::unpainted_color)) return {};
  scene::Material material = styles_[style];
  const bool is_glass = !is_black(material.transparent);
  const auto [r, g, b] = color.value_or(grey(-1));
  Id<scene::Material>& id = materials_[{style, r, g, b, is_glass && is_closed}];
  if (id) return id;
  material.diffuse = color.value_or(white);
  if (!color) material.vertex_colors = VertexColors::srgb_diffuse;
  // Only a closed piece has an inside to absorb light in.
  material.tints_glass = is_glass && !is_closed;
  return id = scene_.materials.add(material);
}

}  // namespace lancer::three_mf
