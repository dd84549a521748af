#include "formats/disney.h"

#include "formats/layering.h"

namespace lancer {
namespace {

using scene::Material;

float unit(float value) { return std::clamp(value, 0.0F, 1.0F); }

/// From white towards the hue of the base.
Rgb tint(const Disney& disney, float share, Paints& paints) {
  if (!(share > 0)) return white;
  const Rgb base = max(black, paints.mean(disney.color));
  return luminance(base) > 1e-6F ? mix(white, (1 / luminance(base)) * base, unit(share)) : white;
}

void add_glass(const Disney& disney, Material& material, Paints& paints) {
  material.transparent = grey(unit(disney.specular_transmission.color.g));
  material.is_thin = disney.is_thin;
  if (is_black(material.transparent)) return;
  material.transparent_map = paints.add_map(disney.specular_transmission);
  material.tints_glass = material.is_interface = true;
  // Light crosses a solid's surface twice, and Burley's glass has its colour after both.
  if (material.transparent == white && !material.is_thin && !material.color_map) {
    const auto [r, g, b] = material.diffuse;
    material.diffuse =
        mix({std::sqrt(r), std::sqrt(g), std::sqrt(b)}, material.diffuse, material.metallic);
  }
}

void add_layers(const Disney& disney, Material& material, Paints& paints) {
  LayerValues<float> layers = *material.layers;
  LayerMaps<Id<scene::TextureMap>> maps;
  layers.specular_color = tint(disney, disney.specular_tint, paints);
  if (const float sheen = unit(disney.sheen.color.g); sheen > 0) {
    constexpr float albedo_ratio = 0.15F;  // Of Burley's sheen to glTF's.
    layers.sheen = min(white, (albedo_ratio * sheen * (1 - material.metallic)) *
                                  tint(disney, disney.sheen_tint, paints));
    maps.sheen = paints.add_map(disney.sheen);
  }
  if (layers.clearcoat = unit(disney.clearcoat.color.g); layers.clearcoat > 0) {
    layers.clearcoat_roughness = std::sqrt(std::lerp(0.1F, 0.001F, unit(disney.clearcoat_gloss)));
    maps.clearcoat = paints.add_map(disney.clearcoat);
  }
  if (disney.is_thin && disney.diffuse_transmission.color.g > 0) {
    layers.diffuse_transmission = unit(disney.diffuse_transmission.color.g / 2);
    maps.diffuse_transmission = paints.add_map(disney.diffuse_transmission);
    layers.diffuse_transmission_color = min(white, material.diffuse);
    maps.diffuse_transmission_color = material.color_map;
  }
  if (layers != *material.layers) material.layers.edit() = layers;
  if (maps != *material.layer_maps) material.layer_maps.edit() = maps;
}

}  // namespace

Material to_material(const Disney& disney, Paints& paints) {
  Material material{.refraction_index = disney.index,
                    .reflectance = square((disney.index - 1) / (disney.index + 1)),
                    .model = MaterialModel::surface,
                    .loses_multiscatter = true,
                    .microfacets = MicrofacetModel::separable_ggx};
  set_base(disney.color, material, paints);
  const float aspect = std::sqrt(1 - 0.9F * unit(disney.anisotropy));
  if (aspect < 1) {
    const float alpha = square(paints.mean(disney.roughness).g);
    set_facets(alpha / aspect, alpha * aspect, material);
  }
  set_surface(paints.product(disney.roughness, {grey(std::sqrt(aspect))}), disney.metallic,
              material, paints);
  add_glass(disney, material, paints);
  add_layers(disney, material, paints);
  return material;
}

}  // namespace lancer
