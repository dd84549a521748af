#pragma once

#include "base/boxed.h"
#include "kinds/layers.h"
#include "scene/texture.h"

namespace lancer::scene {

/// A metal's complex index of refraction, eta + i·k.
struct Conductor {
  Rgb eta, k;
  friend bool operator==(const Conductor&, const Conductor&) = default;
};

struct Material;

/// Two materials that share a surface, and the share of the second: `amount` times the grey of
/// `map`.
struct MaterialMix {
  Id<Material> first, second;  ///< They come earlier in their table, so there are no cycles.
  float amount = 0.5F;
  Id<TextureMap> map;
  bool is_clear = false;  ///< Either lets light through.
  friend bool operator==(const MaterialMix&, const MaterialMix&) = default;
};

struct Material {
  Rgb diffuse;
  std::optional<Rgb> ambient;  ///< Absent: the diffuse colour, with its texture.
  Rgb specular;
  float exponent = 1;
  Rgb mirror;
  Rgb transparent;
  Rgb absorption;  ///< For each unit of length inside.
  Rgb emission;
  float refraction_index = 1;
  float metallic = 0, roughness = 0;
  /// Of its coat, seen head on. Absent: that of its index, or of glass if the index is 1.
  std::optional<float> reflectance;
  float alpha = 1;
  /// Where the alpha map times the vertices' alpha is under this, there is a hole. 0 blends.
  float alpha_cutoff = 0;
  Id<TextureMap> color_map, bump_map, normal_map, alpha_map, emission_map;
  Id<TextureMap> surface_map;      ///< Green scales the roughness, and blue the metallic.
  Id<TextureMap> transparent_map;  ///< Red scales the transparent colour.
  Id<Conductor> conductor;
  MaterialModel model = MaterialModel::lab;
  VertexColors vertex_colors = VertexColors::nothing;
  bool tints_glass = false;  ///< The diffuse colour also colours what passes through, as in glTF.
  bool tints_emission = false;  ///< Its vertex colours also multiply its emission.
  bool is_thin = false;         ///< Its glass is a pane, which does not bend light.
  /// Its rough glass loses the light that would bounce twice among facets, as pbrt's does.
  bool loses_multiscatter = false;
  /// Its glass is one surface, not a solid. The index is the ratio from its front to its back,
  /// whatever is around it, and each side's absorption is that of what lies beyond the side.
  bool is_interface = false;
  bool shines_unseen = false;  ///< With an alpha of 0, its emission still lights the scene.
  MicrofacetModel microfacets = MicrofacetModel::ggx;
  float edge_radius = 0;  ///< Its edges are shaded as if rounded by this much, in world units.

  // What fills a volume or glass, with `absorption`. An interface's is beyond the side that has it.
  Rgb scattering;              ///< For each unit of length.
  float phase_asymmetry = 0;   ///< Henyey and Greenstein's g. Above 0, light goes on forwards.
  Id<TextureMap> density_map;  ///< Its grey scales both. It is read in space, not in (u, v).

  /// The parts give the scattering of light. Emission, alpha, media and relief stay this one's.
  MaterialMix mix;
  /// Not for the lab's model. A conductor only takes the anisotropy, the sheen and the clearcoat.
  Boxed<LayerValues<float>> layers;
  Boxed<LayerMaps<Id<TextureMap>>> layer_maps;

  /// Whether it holds a medium that does more than absorb evenly.
  bool has_medium() const {
    return model == MaterialModel::volume ||
           (!is_black(transparent) && (!is_black(scattering) || density_map));
  }
  bool has_subsurface() const {
    return (model == MaterialModel::surface || model == MaterialModel::coated) &&
           layers->subsurface > 0;
  }
  bool lets_light_through() const {
    return !is_black(transparent) || alpha < 1 || alpha_map || mix.is_clear ||
           model == MaterialModel::volume || vertex_colors == VertexColors::diffuse_and_alpha;
  }
  friend bool operator==(const Material&, const Material&) = default;
};

/// Calls `visit(id)` for each of a material's maps, set or not. If the material is not const,
/// `visit` may change them.
template <class AnyMaterial, class Visit>
void for_each_map(AnyMaterial& material, Visit visit) {
  for (auto* map : {&material.color_map, &material.bump_map, &material.normal_map,
                    &material.alpha_map, &material.emission_map, &material.surface_map,
                    &material.transparent_map, &material.density_map, &material.mix.map})
    visit(*map);
  if (material.layer_maps.is_default()) return;
  if constexpr (std::is_const_v<AnyMaterial>) {
    LayerMaps<Id<TextureMap>>::for_each(*material.layer_maps, visit);
  } else {
    LayerMaps<Id<TextureMap>>::for_each(material.layer_maps.edit(), visit);
  }
}

/// Whether a map is laid on its surface.
inline bool has_maps(const Material& material) {
  bool found = false;
  for_each_map(material, [&](const Id<TextureMap>& map) {
    found = found || (map && &map != &material.density_map);
  });
  return found;
}

/// Slightly glossy, so that black shows its shape. Models are made of it unless they say otherwise.
inline Material plastic(Rgb color) {
  return {.diffuse = color,
          .refraction_index = 1.5F,
          .roughness = 0.4F,
          .model = MaterialModel::surface};
}

/// A warm yellow, which OpenSCAD's users know their parts in. It is in sRGB.
inline constexpr Rgb unpainted_color{0.96F, 0.72F, 0.22F};

/// The materials on the two sides of a surface. A missing back is like the front.
struct Finish {
  Id<Material> front, back;

  /// What an object with this finish wears inside a group whose finish is `outer`.
  constexpr Finish within(Finish outer) const {
    return front ? *this : Finish{outer.front, back.value_or(outer.back)};
  }
  friend auto operator<=>(const Finish&, const Finish&) = default;
};

}  // namespace lancer::scene
