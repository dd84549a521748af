#pragma once

#include "kernel/bsdf/material_point.h"
#include "kernel/texture/normal_mapping.h"

namespace lancer::kernel {

/// What a material's textures make of its layers at one point. The direction that an anisotropy map
/// gives is in the interaction's tangent instead.
template <class Real, class Float = FloatOf<Real>>
inline LayerValues<Float> layers_at(const Scene& scene, const Material& material,
                                    const BasicInteraction<Real>& surface,
                                    Mask<Real> active = true) {
  if (material.layers == none) return {};
  const auto& [values, maps] = scene.layers[material.layers];
  LayerValues<Float> point = broadcast<Float>(values);
  MapReader read(scene, surface, active);
  const auto scale = [&](Float& value, uint32_t map) {
    if (map != none) value *= clamp(average(read(map).rgb), 0, 1);
  };
  const auto tint = [&](Spectrum<Float>& color, uint32_t map) {
    if (map != none) color *= min(max(read(map).rgb, {}), grey<Float>(1));
  };
  scale(point.specular, maps.specular);
  tint(point.specular_color, maps.specular_color);
  if (maps.anisotropy != none) point.anisotropy *= clamp(read(maps.anisotropy).rgb.b, 0, 1);
  scale(point.clearcoat, maps.clearcoat);
  scale(point.clearcoat_roughness, maps.clearcoat_roughness);
  tint(point.sheen, maps.sheen);
  scale(point.sheen_roughness, maps.sheen_roughness);
  scale(point.iridescence, maps.iridescence);
  scale(point.iridescence_thickness, maps.iridescence_thickness);
  scale(point.diffuse_transmission, maps.diffuse_transmission);
  tint(point.diffuse_transmission_color, maps.diffuse_transmission_color);
  scale(point.subsurface, maps.subsurface);
  return point;
}

}  // namespace lancer::kernel
