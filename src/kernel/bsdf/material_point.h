#pragma once

#include "kernel/geometry/interaction.h"

namespace lancer::kernel {

/// What a material's textures make of it at one point.
struct MaterialPoint {
  Rgb diffuse, transparent;
  float metallic = 0, roughness = 0;
  float alpha = 1;  ///< The share of the surface that is there at all.
};

inline Rgba look_up(const TextureMap& map, const SurfaceInteraction& surface) {
  return look_up(map, surface.uv_for(map));
}

inline Rgb textured(const Scene& scene, uint32_t map, const SurfaceInteraction& surface,
                    Rgb color) {
  return map == none ? color : textured(scene.maps[map], surface.uv_for(scene.maps[map]), color);
}

inline float alpha_at(const Scene& scene, const Material& material,
                      const SurfaceInteraction& surface) {
  float alpha = material.vertex_colors == VertexColors::diffuse_and_alpha ? surface.tint.alpha : 1;
  if (material.alpha_map != none) {
    const TextureMap& map = scene.maps[material.alpha_map];
    const Rgba found = look_up(map, surface);
    alpha *= map.has_alpha ? found.alpha : average(found.rgb);
  }
  if (material.alpha_cutoff > 0) return alpha >= material.alpha_cutoff ? material.alpha : 0;
  return material.alpha * std::clamp(alpha, 0.0F, 1.0F);
}

inline MaterialPoint untextured(const Material& material) {
  return {material.diffuse, material.transparent, material.metallic, material.roughness,
          material.alpha};
}

inline MaterialPoint mapped_look(const Scene& scene, const Material& material,
                                 const SurfaceInteraction& surface) {
  MaterialPoint look = untextured(material);
  look.alpha = alpha_at(scene, material, surface);
  look.diffuse = surface.tint.rgb * textured(scene, material.color_map, surface, look.diffuse);
  if (material.transparent_map != none) {
    look.transparent *=
        grey(std::clamp(look_up(scene.maps[material.transparent_map], surface).rgb.r, 0.0F, 1.0F));
  }
  if (material.surface_map != none) {
    const Rgb found = look_up(scene.maps[material.surface_map], surface).rgb;
    look.roughness = std::clamp(look.roughness * found.g, 0.0F, 1.0F);
    look.metallic = std::clamp(look.metallic * found.b, 0.0F, 1.0F);
  }
  return look;
}

inline MaterialPoint material_at(const Scene& scene, const Material& material,
                                 const SurfaceInteraction& surface) {
  return material.has_maps ? mapped_look(scene, material, surface) : untextured(material);
}

inline void prefetch_look(const Scene& scene, const Material& material,
                          const SurfaceInteraction& surface) {
  for (const uint32_t map : {material.color_map, material.surface_map}) {
    if (map != none) prefetch(scene.maps[map], surface.uv_for(scene.maps[map]));
  }
}

inline Rgb emission_at(const Scene& scene, const Material& material,
                       const SurfaceInteraction& surface) {
  const Rgb emission = textured(scene, material.emission_map, surface, material.emission);
  return alpha_at(scene, material, surface) *
         (material.tints_emission ? surface.tint.rgb * emission : emission);
}

}  // namespace lancer::kernel
