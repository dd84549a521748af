#pragma once

#include "kernel/geometry/interaction.h"

namespace lancer::kernel {

/// What a material's textures make of it at one point.
template <class Float>
struct BasicMaterialPoint {
  Spectrum<Float> diffuse, transparent;
  Float metallic = 0, roughness = 0;
  Float alpha = 1;  ///< The share of the surface that is there at all.
};

using MaterialPoint = BasicMaterialPoint<float>;

/// Reads the maps of one material. Lanes that are not `active` get values of no use.
template <class Real>
class MapReader {
  using Float = FloatOf<Real>;

 public:
  MapReader(const Scene& scene, const BasicInteraction<Real>& surface, Mask<Real> active)
      : scene_(scene), maps_(scene.maps), surface_(surface), active_(active) {}

  /// Colour and alpha often come from one image, which is then read once.
  const SpectrumAlpha<Float>& operator()(uint32_t map) {
    if (std::exchange(last_map_, map) != map) last_ = read(maps_[map]);
    return last_;
  }

  Spectrum<Float> textured(uint32_t map, Rgb color) {
    return map == none ? cast<Float>(color)
                       : kernel::textured(maps_[map], (*this)(map), cast<Float>(color));
  }

  Float alpha(const Material& material) {
    Float alpha =
        material.vertex_colors == VertexColors::diffuse_and_alpha ? surface_.tint.alpha : 1;
    if (material.alpha_map != none) {
      const SpectrumAlpha<Float>& found = (*this)(material.alpha_map);
      if (maps_[material.alpha_map].cutoff > 0) return material.alpha * found.alpha;
      alpha *= maps_[material.alpha_map].has_alpha ? found.alpha : average(found.rgb);
    }
    if (material.alpha_cutoff > 0)
      return select(alpha >= material.alpha_cutoff, Float(material.alpha), 0);
    return material.alpha * clamp(alpha, 0, 1);
  }

 private:
  [[gnu::noinline, gnu::flatten]] SpectrumAlpha<Float> read(const TextureMap& map) const {
    return evaluate<Real>(scene_, map, {surface_, active_});
  }

  const Scene& scene_;
  std::span<const TextureMap> maps_;
  const BasicInteraction<Real>& surface_;
  Mask<Real> active_;
  uint32_t last_map_ = none;
  SpectrumAlpha<Float> last_;
};

inline float alpha_at(const Scene& scene, const Material& material,
                      const SurfaceInteraction& surface) {
  return MapReader(scene, surface, true).alpha(material);
}

inline MaterialPoint untextured(const Material& material) {
  return {material.diffuse, material.transparent, material.metallic, material.roughness,
          material.alpha};
}

template <class Real, class Float = FloatOf<Real>>
inline BasicMaterialPoint<Float> material_at(const Scene& scene, const Material& material,
                                             const BasicInteraction<Real>& surface,
                                             Mask<Real> active = true) {
  BasicMaterialPoint<Float> point = broadcast<Float>(untextured(material));
  if (!material.has_maps) return point;
  MapReader maps(scene, surface, active);
  point.alpha = maps.alpha(material);
  point.diffuse = surface.tint.rgb * maps.textured(material.color_map, material.diffuse);
  if (material.transparent_map != none)
    point.transparent = clamp(maps(material.transparent_map).rgb.r, 0, 1) * point.transparent;
  if (material.surface_map != none) {
    const Spectrum<Float> found = maps(material.surface_map).rgb;
    point.roughness = clamp(point.roughness * found.g, 0, 1);
    point.metallic = clamp(point.metallic * found.b, 0, 1);
  }
  return point;
}

template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> emission_at(const Scene& scene, const Material& material,
                                   const BasicInteraction<Real>& surface,
                                   Mask<Real> active = true) {
  MapReader maps(scene, surface, active);
  const Spectrum<Float> emission = maps.textured(material.emission_map, material.emission);
  return maps.alpha(material) * (material.tints_emission ? surface.tint.rgb * emission : emission);
}

/// Whether one of its sides is not there at all, as the back of a glTF face may not be.
template <class Real>
inline Mask<Real> is_single_sided(const Scene& scene, const BasicInteraction<Real>& surface) {
  const Mask<Real> differs = surface.other_side != none && surface.other_side != surface.material;
  if (!any(differs)) return false;
  const auto is_absent = [&](UIntOf<Real> side) {
    return look_up_each(side, [&](uint32_t i) { return scene.materials[i].alpha; }) == 0;
  };
  return is_absent(surface.material) !=
         is_absent(select(differs, surface.other_side, surface.material));
}

/// The index of refraction on the ray's side divided by that on the other. An open surface has
/// air in front of it and its material behind. `shift` is a `Wavelength`'s.
template <class Real>
inline Real relative_index(const Scene& scene, const BasicInteraction<Real>& surface,
                           FloatOf<Real> shift = 0) {
  const auto index_of = [&](UIntOf<Real> medium) {
    const auto index = Real(look_up_each(medium, [&](uint32_t i) -> float {
      if (i == none) return 1;
      const Material& material = scene.materials[i];
      return material.is_thin || is_black(material.transparent) ? 1 : material.refraction_index;
    }));
    if (!scene.has_dispersion) return index;
    const FloatOf<Real> dispersion = look_up_each(medium, [&](uint32_t i) {
      const uint32_t layers = i == none ? none : scene.materials[i].layers;
      return layers == none ? 0 : scene.layers[layers].values.dispersion;
    });
    return index + (index - 1) * Real(max(dispersion * shift, -0.9F));
  };
  const Mask<Real> is_interface = look_up_each(surface.part, [&](uint32_t i) {
                                    return scene.materials[i].is_interface ? 1U : 0;
                                  }) != 0U;
  const UIntOf<Real> before = select(surface.is_front, none, surface.part);
  const UIntOf<Real> after = select(surface.is_front, surface.part, none);
  return index_of(select(is_interface, before, surface.medium_before)) /
         index_of(select(is_interface, after, surface.medium_after));
}

}  // namespace lancer::kernel
