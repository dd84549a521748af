#pragma once

#include "kernel/bsdf/layers_at.h"
#include "kernel/bsdf/thin_film.h"

namespace lancer::kernel {

/// The letters of the classic formula, at one point.
struct PhongMaterial {
  Rgb diffuse, specular, mirror, transparent;
  float exponent = 1;
  float alpha = 1;
};

/// A physically based material becomes the Phong material that looks most like it. Its reflection
/// fades as it gets rougher, and a rough metal makes up for that with diffuse colour. `cosine`
/// is that of the angle at which it is seen.
inline PhongMaterial phong_material(const Scene& scene, const Material& material,
                                    const MaterialPoint& point,
                                    const LayerValues<float>& layers = {}, float cosine = 1) {
  if (material.model == MaterialModel::lab || material.model == MaterialModel::volume) {
    return {point.diffuse,     material.specular, material.mirror,
            point.transparent, material.exponent, point.alpha};
  }
  const bool is_conductor = material.model == MaterialModel::conductor;
  const Rgb base =
      is_conductor ? point.diffuse * conductor_reflectance(scene.conductors[material.conductor], 1)
                   : point.diffuse;
  const float metal = is_conductor ? 1 : point.metallic;
  Rgb f0 = mix(layers.specular * min(material.coat_reflectance * layers.specular_color, white),
               base, metal);
  if (layers.iridescence > 0) {
    f0 = mix(
        f0,
        thin_film_reflectance(cosine, layers.iridescence_index, layers.iridescence_thickness, f0),
        layers.iridescence);
  }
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

inline PhongMaterial mix(const PhongMaterial& a, const PhongMaterial& b, float share) {
  // One highlight stands for both, and is as sharp as the brighter.
  const bool is_second = share * average(b.specular) > (1 - share) * average(a.specular);
  return {mix(a.diffuse, b.diffuse, share),    mix(a.specular, b.specular, share),
          mix(a.mirror, b.mirror, share),      mix(a.transparent, b.transparent, share),
          is_second ? b.exponent : a.exponent, std::lerp(a.alpha, b.alpha, share)};
}

/// Sheen brightens the rim. A clearcoat is a second highlight, which takes the place of the first
/// unless that is a metal's.
inline PhongMaterial layered_phong(const Scene& scene, const Material& material,
                                   const SurfaceInteraction& surface, float cosine) {
  const MaterialPoint point = material_at(scene, material, surface);
  if (material.layers == none) return phong_material(scene, material, point);
  const LayerValues<float> layers = layers_at(scene, material, surface);
  PhongMaterial phong = phong_material(scene, material, point, layers, cosine);
  const float rim = 0.12F * layers.sheen_roughness + 0.6F * square(1 - cosine);
  phong.diffuse = (1 - rim * max_component(layers.sheen)) * phong.diffuse + rim * layers.sheen;
  if (layers.clearcoat == 0) return phong;
  const PhongMaterial coat = phong_material(scene, {.model = MaterialModel::surface},
                                            {.roughness = layers.clearcoat_roughness});
  phong.mirror = min(phong.mirror + layers.clearcoat * coat.mirror, white - phong.transparent);
  if (point.metallic > 0.5F || material.model == MaterialModel::conductor) return phong;
  phong.specular = mix(phong.specular, coat.specular, layers.clearcoat);
  phong.exponent = layers.clearcoat > 0.5F ? coat.exponent : phong.exponent;
  return phong;
}

[[gnu::noinline]] inline PhongMaterial compound_phong(const Scene& scene, const Material& material,
                                                      const SurfaceInteraction& surface,
                                                      Vec3 view) {
  const auto cosine = static_cast<float>(min(abs(dot(view, surface.normal)), 1));
  if (!material.is_mix()) return layered_phong(scene, material, surface, cosine);
  PhongMaterial blend =
      mix(layered_phong(scene, scene.materials[material.mix_first], surface, cosine),
          layered_phong(scene, scene.materials[material.mix_second], surface, cosine),
          interacting::mix_amount<double>(scene, material, {surface}));
  blend.alpha *= alpha_at(scene, material, surface);
  return blend;
}

/// With all of a material's textures, layers and parts, as a ray along `view` finds it.
inline PhongMaterial phong_at(const Scene& scene, const Material& material,
                              const SurfaceInteraction& surface, Vec3 view) {
  if (material.layers != none || material.is_mix()) [[unlikely]]
    return compound_phong(scene, material, surface, view);
  return phong_material(scene, material, material_at(scene, material, surface));
}

}  // namespace lancer::kernel
