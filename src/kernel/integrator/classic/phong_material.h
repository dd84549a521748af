#pragma once

#include "kernel/bsdf/material_point.h"

namespace lancer::kernel {

/// The letters of the classic formula, at one point.
struct PhongMaterial {
  Rgb diffuse, specular, mirror, transparent;
  float exponent = 1;
  float alpha = 1;
};

/// A physically based material becomes the Phong material that looks most like it. Its reflection
/// fades as it gets rougher, and a rough metal makes up for that with diffuse colour.
inline PhongMaterial phong_material(const Scene& scene, const Material& material,
                                    const MaterialPoint& point) {
  if (material.model == MaterialModel::lab) {
    return {point.diffuse,     material.specular, material.mirror,
            point.transparent, material.exponent, point.alpha};
  }
  const bool is_conductor = material.model == MaterialModel::conductor;
  const Rgb base =
      is_conductor ? point.diffuse * conductor_reflectance(scene.conductors[material.conductor], 1)
                   : point.diffuse;
  const float metal = is_conductor ? 1 : point.metallic;
  const Rgb f0 = mix(grey(material.coat_reflectance), base, metal);
  const float sharpness = square(1 - point.roughness);
  // On plastic a faint, sharp reflection would look wrong, and take most of the time.
  const float polish = std::lerp(std::clamp(4 - 10 * point.roughness, 0.0F, 1.0F), 1.0F, metal);
  const float exponent =
      std::clamp(0.5F / square(square(std::max(point.roughness, 0.1F))) - 0.5F, 1.0F, 1000.0F);
  const Rgb transparent = (1 - metal) * point.transparent;
  const Rgb tint = material.tints_glass ? base : white;
  const Rgb diffuse = material.tints_glass ? (white - transparent) * base : base;
  return {.diffuse = (1 - metal * sharpness) * diffuse,
          .specular = std::min(0.25F * exponent, 1 / std::max(max_component(f0), 1e-3F)) * f0,
          .mirror = (polish * sharpness * std::max(0.0F, 1 - max_component(transparent))) * f0,
          .transparent = tint * transparent,
          .exponent = exponent,
          .alpha = point.alpha};
}

}  // namespace lancer::kernel
