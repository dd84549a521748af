#include <utility>

#include <fmt/format.h>

#include "formats/mesh/mtl_entry.h"

namespace lancer {
namespace {

using scene::Material;
using scene::TextureMap;
using Use = MtlMap::Use;

float share(float value) { return std::clamp(value, 0.0F, 1.0F); }

float channel_of(Rgba texel, char channel) {
  switch (channel) {
    case 'r':
      return texel.rgb.r;
    case 'g':
      return texel.rgb.g;
    case 'b':
      return texel.rgb.b;
    case 'm':
      return texel.alpha;
    default:
      return average(texel.rgb);
  }
}

float value_of(const MtlMap& map, Rgba texel) {
  return map.base + map.gain * channel_of(texel, map.channel);
}

/// A map whose image was read.
struct Layer {
  const MtlMap* map = nullptr;
  Id<scene::Texture> texture;
  TextureImage::Shared image;

  explicit operator bool() const { return image != nullptr; }
  bool is_scaled() const { return map->base != 0 || map->gain != 1; }
  /// For an image that is derived later.
  std::optional<MtlMap> copy_of_map() const { return image ? std::optional(*map) : std::nullopt; }
};

class Translator {
 public:
  Translator(const MtlEntry& entry, MeshImages& images, scene::Description& scene)
      : entry_(entry),
        images_(images),
        scene_(scene),
        is_blenders_(entry.source->text.starts_with("# Blender")),
        illumination_(static_cast<int>(std::clamp(entry.illumination.value_or(2), 0.0F, 10.0F))) {}

  Material translate() && {
    material_.diffuse = entry_.diffuse.value_or(grey(0.6F));
    material_.emission = entry_.emission.value_or(black);
    set_gloss();
    set_transparency();
    add_color_maps();
    add_alpha_map();
    add_relief();
    add_surface_map();
    return material_;
  }

 private:
  bool is_lit_by(std::initializer_list<int> models) const {
    return std::ranges::find(models, illumination_) != models.end();
  }

  /// Blender writes its roughness, and for a metal its metallic, where MTL has Ns and Ka.
  void set_gloss() {
    const Rgb specular = entry_.specular.value_or(black);
    if (const auto exponent = entry_.exponent; exponent && is_blenders_) {
      material_.roughness = 1 - std::sqrt(share(*exponent / 1000));
    } else if (exponent) {
      material_.roughness = is_black(specular) ? 0.8F : roughness_of_exponent(*exponent);
    }
    if (is_blenders_) {
      // An ambient colour of 1 is also what it writes for every other material.
      if (is_lit_by({3, 6})) material_.metallic = share(average(entry_.ambient.value_or(black)));
    } else if (is_lit_by({3, 5, 8}) &&
               max_component(specular) > std::max(0.5F, 2 * max_component(material_.diffuse))) {
      material_.diffuse = min(white, specular);
      material_.metallic = 1;
    }
    material_.roughness = share(entry_.roughness.value_or(material_.roughness));
    material_.metallic = share(entry_.metallic.value_or(material_.metallic));
  }

  void set_transparency() {
    // Older exporters write Tr for d, and nobody means a material that is not there at all.
    const float transparency = entry_.transparency.value_or(0);
    material_.alpha = share(entry_.dissolve.value_or(transparency < 1 ? 1 - transparency : 1));
    const float index = entry_.index.value_or(1);
    const Rgb filter = entry_.filter.value_or(black);
    if (is_blenders_) {
      // Its Tf is how much of the surface is glass, which its colour tints.
      material_.transparent = grey(share(average(filter)));
      material_.tints_glass = true;
      if (index > 1) material_.refraction_index = index;
      return;
    }
    const bool refracts = is_lit_by({6, 7}) && !is_black(filter) && material_.alpha == 1;
    const bool is_glass = refracts || (is_lit_by({4, 6, 7}) && material_.alpha < 1);
    if (index <= 1 || !is_glass) return;
    // Exporters disagree on whether Tf is what passes or what is stopped, so only its hue is used.
    const Rgb hue = is_black(filter) ? white : (1 / double{max_component(filter)}) * filter;
    material_.transparent = (refracts ? 1 : 1 - material_.alpha) * hue;
    material_.alpha = 1;
    material_.refraction_index = index;
  }

  Layer layer(Use use) {
    const auto [first, last] = entry_.maps.equal_range(use);
    if (first == last) return {};
    const MtlMap& map = std::prev(last)->second;
    const Id<scene::Texture> id = images_.read(map.file, *entry_.source, map.place);
    return {&map, id, id ? std::as_const(scene_).textures[id].image : nullptr};
  }

  /// MTL scales (u, v) and then shifts it, and its v goes up.
  Id<TextureMap> laid(const Layer& layer, TextureMap result = {}) {
    const MtlMap& map = *layer.map;
    const auto tile_for = [](double scale) { return std::abs(scale) > 1e-9 ? 1 / scale : 1; };
    result.texture = result.texture.value_or(layer.texture);
    result.tile = {tile_for(map.scale.x), tile_for(map.scale.y)};
    result.origin = {-map.offset.x * result.tile.x, 1 + (map.offset.y - 1) * result.tile.y};
    result.wrap_u = result.wrap_v = map.is_clamped ? Wrap::clamp : Wrap::repeat;
    result.linear_filter = true;
    return scene_.texture_maps.add(result);
  }

  static std::string key_of(const Layer& layer) {
    if (!layer) return "none";
    return fmt::format("{} {} {} {}", layer.texture.index, int{layer.map->channel}, layer.map->base,
                       layer.map->gain);
  }

  Id<scene::Texture> as_grey(const Layer& layer) {
    const auto texel = [map = *layer.map](std::span<const Rgba> texels) {
      return grey(value_of(map, texels[0]));
    };
    return images_.derive("grey " + key_of(layer), {layer.image}, texel);
  }

  Id<TextureMap> color_map(const Layer& layer) {
    TextureMap map{.holds_color = true};
    if (layer.is_scaled()) {
      const auto texel = [scale = *layer.map](std::span<const Rgba> texels) {
        return grey(scale.base) + scale.gain * texels[0].rgb;
      };
      map.texture = images_.derive("color " + key_of(layer), {layer.image}, texel);
    }
    return laid(layer, map);
  }

  void add_color_maps() {
    const Layer color = layer(Use::color);
    if (color) material_.color_map = color_map(color);
    // Exporters leave their default grey, or black, beside an image, and do not mean the product.
    if (color) material_.diffuse = white;
    if (color.map != nullptr && is_black(material_.diffuse)) material_.diffuse = grey(0.6F);
    if (const Layer emission = layer(Use::emission)) {
      material_.emission_map = color_map(emission);
      if (is_black(material_.emission)) material_.emission = white;
    }
  }

  void add_alpha_map() {
    Layer alpha = layer(Use::alpha);
    if (!alpha) return;
    // An image's own alpha is taken if it says anything, unless it is the colour's and opaque.
    MtlMap map = *alpha.map;
    alpha.map = &map;
    const char implied = alpha.image->has_alpha() ? 'm' : 'l';
    const bool is_shared = alpha.texture == layer(Use::color).texture;
    if (map.channel == 0) map.channel = images_.has_holes(alpha.texture) || is_shared ? 'm' : 'l';
    if (map.channel == 'm' && !images_.has_holes(alpha.texture)) return;
    const bool is_as_stored = map.channel == implied && !alpha.is_scaled();
    material_.alpha_map = laid(alpha, {.texture = is_as_stored ? alpha.texture : as_grey(alpha)});
    if (material_.alpha == 0) material_.alpha = 1;
  }

  void add_relief() {
    Layer bump = layer(Use::bump);
    if (!bump) bump = layer(Use::displacement);
    if (bump && images_.looks_like_normals(bump.texture)) {
      material_.normal_map = laid(bump, {.strength = bump.map->bump_strength});
    } else if (bump) {
      const bool is_as_stored = bump.map->channel == 0 || bump.map->channel == 'l';
      material_.bump_map =
          is_as_stored
              ? laid(bump, {.strength = bump.map->bump_strength * bump.map->gain})
              : laid(bump, {.texture = as_grey(bump), .strength = bump.map->bump_strength});
    }
    if (const Layer normals = layer(Use::normal))
      material_.normal_map = laid(normals, {.strength = normals.map->bump_strength});
  }

  /// Roughness and metallic share one image, in its green and its blue.
  void add_surface_map() {
    Layer roughness = layer(Use::roughness);
    const bool scales_exponent = !roughness && !is_blenders_;
    if (!roughness) roughness = layer(Use::exponent);
    Layer metallic = layer(Use::metallic);
    if (!metallic && is_blenders_) metallic = layer(Use::reflection);
    if (!roughness && !metallic) return;
    const float exponent = scales_exponent ? entry_.exponent.value_or(100) : 0;
    const auto texel = [=, rough = roughness.copy_of_map(),
                        metal = metallic.copy_of_map()](std::span<const Rgba> texels) {
      const float given = rough ? value_of(*rough, texels.front()) : 1;
      return Rgb{1, rough && scales_exponent ? roughness_of_exponent(given * exponent) : given,
                 metal ? value_of(*metal, texels.back()) : 1};
    };
    const Layer& first = roughness ? roughness : metallic;
    std::vector sources{first.image};
    if (roughness && metallic) sources.push_back(metallic.image);
    const std::string key = fmt::format("surface {}, {}, {} {}", key_of(roughness),
                                        key_of(metallic), scales_exponent, exponent);
    material_.surface_map = laid(first, {.texture = images_.derive(key, sources, texel)});
    if (roughness) material_.roughness = 1;
    if (metallic) material_.metallic = 1;
  }

  const MtlEntry& entry_;
  MeshImages& images_;
  scene::Description& scene_;
  bool is_blenders_;
  int illumination_;
  Material material_ = scene::plastic(white);
};

}  // namespace

Material material_of(const MtlEntry& entry, MeshImages& images, scene::Description& scene) {
  return Translator(entry, images, scene).translate();
}

}  // namespace lancer
