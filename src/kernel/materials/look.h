#pragma once

#include "kernel/surface.h"

namespace lancer::kernel {

/// What a material's textures make of it at one point.
struct Look {
  Rgb diffuse;
  float metallic = 0, roughness = 0;
  float alpha = 1;  ///< The share of the surface that is there at all.
};

inline float alpha_at(const Scene& scene, const Material& material, Vec2 uv) {
  if (material.alpha_map == none) return material.alpha;
  const TextureMap& map = scene.maps[material.alpha_map];
  const Rgba found = look_up(map, uv);
  const float alpha = map.has_alpha ? found.alpha : average(found.rgb);
  if (map.cutoff > 0) return alpha >= map.cutoff ? material.alpha : 0;
  return material.alpha * std::clamp(alpha, 0.0F, 1.0F);
}

inline Look plain_look(const Material& material) {
  return {material.diffuse, material.metallic, material.roughness, material.alpha};
}

inline Look look_of(const Scene& scene, const Material& material, Vec2 uv) {
  Look look = plain_look(material);
  if (!material.has_maps) return look;
  look.alpha = alpha_at(scene, material, uv);
  if (material.color_map != none)
    look.diffuse = textured(scene.maps[material.color_map], uv, look.diffuse);
  if (material.surface_map != none) {
    const Rgb found = look_up(scene.maps[material.surface_map], uv).rgb;
    look.roughness = std::clamp(look.roughness * found.g, 0.0F, 1.0F);
    look.metallic = std::clamp(look.metallic * found.b, 0.0F, 1.0F);
  }
  return look;
}

inline Rgb emission_at(const Scene& scene, const Material& material, Vec2 uv) {
  const Rgb color = material.emission_map == none
                        ? material.emission
                        : textured(scene.maps[material.emission_map], uv, material.emission);
  return alpha_at(scene, material, uv) * color;
}

/// The reflectance at normal incidence of what is not metal. An index that was never set is
/// glass's.
inline float coat_reflectance(const Material& material) {
  const float index = material.refraction_index == 1 ? 1.5F : material.refraction_index;
  return square((index - 1) / (index + 1));
}

}  // namespace lancer::kernel
