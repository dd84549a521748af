#pragma once

#include "kernel/geometry/shapes/shape.h"
#include "kinds/kinds.h"
#include "kinds/layers.h"

namespace lancer::kernel {

/// What a material is like, as bits that each lane can have its own of.
struct Trait {
  static constexpr uint32_t lab = 1, conductor = 2, coated = 4;
  static constexpr uint32_t lambertian =
      8;  ///< It only has a diffuse colour to scatter light with.
  static constexpr uint32_t textured = 16, emissive = 32, clear = 64, thin = 128;
  static constexpr uint32_t tints_glass = 256, loses_multiscatter = 512;
  static constexpr uint32_t layered = 1024, dispersive = 2048;
  /// From this bit on is its `MicrofacetModel`.
  static constexpr int microfacet_shift = 12;
};

struct MaterialLayers {
  LayerValues<float> values;
  LayerMaps<uint32_t> maps;
};

struct Material {
  Rgb diffuse, ambient, specular, mirror, transparent, absorption, emission;
  float exponent = 1;
  float refraction_index = 1;
  float metallic = 0;
  float roughness = 0;  ///< The square root of GGX's alpha. For the lab's, that of its exponent.
  float coat_reflectance = 0.04F;  ///< Of what is not metal, at normal incidence.
  float alpha = 1;
  float alpha_cutoff = 0;  ///< Maps and vertices make holes under it. At 0 they blend.
  uint32_t color_map = none, bump_map = none, normal_map = none, alpha_map = none;
  uint32_t surface_map = none, emission_map = none, transparent_map = none;
  uint32_t conductor = none, layers = none;
  uint32_t medium = none;  ///< If it has one, its absorption is there and not here.
  uint32_t mix_first = none, mix_second = none, mix_map = none;
  float mix_amount = 0;
  float edge_radius = 0;
  MaterialModel model = MaterialModel::lab;
  VertexColors vertex_colors = VertexColors::nothing;
  bool ambient_is_diffuse = true;
  bool tints_glass = false;
  bool tints_emission = false;
  uint8_t uv_sets = 1;  ///< How many its maps need.
  bool is_thin = false;
  bool is_interface = false;   ///< Its index is the ratio across the surface, from front to back.
  bool shines_unseen = false;  ///< It has an alpha of 0, so only light samples find its emission.
  bool has_maps = false;       ///< Or anything else that needs more of a hit than its normal.
  uint32_t traits = 0;

  constexpr bool is_clear() const { return (traits & Trait::clear) != 0; }
  constexpr bool is_mix() const { return mix_first != none; }
  friend bool operator==(const Material&, const Material&) = default;
};

}  // namespace lancer::kernel
