#pragma once

#include "kernel/geometry/shapes/shape.h"
#include "kinds/kinds.h"
#include "math/color.h"

namespace lancer::kernel {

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
  uint32_t conductor = none;
  MaterialModel model = MaterialModel::lab;
  VertexColors vertex_colors = VertexColors::nothing;
  bool ambient_is_diffuse = true;
  bool tints_glass = false;
  bool tints_emission = false;
  uint8_t uv_sets = 1;  ///< How many its maps need.
  bool is_thin = false;
  bool loses_multiscatter = false;
  bool is_interface = false;   ///< Its index is the ratio across the surface, from front to back.
  bool shines_unseen = false;  ///< It has an alpha of 0, so only light samples find its emission.
  bool has_maps = false;
  bool is_lambertian = false;  ///< It only has a diffuse colour to scatter light with.

  constexpr bool is_clear() const {
    return !is_black(transparent) || alpha < 1 || alpha_map != none ||
           vertex_colors == VertexColors::diffuse_and_alpha;
  }
  friend bool operator==(const Material&, const Material&) = default;
};

/// The share of light that is left after `distance` inside the material, which may be infinite.
inline Rgb transmittance(const Material& medium, double distance) {
  const auto channel = [&](float absorption) {
    return absorption == 0 ? 1 : std::exp(-absorption * static_cast<float>(distance));
  };
  return {channel(medium.absorption.r), channel(medium.absorption.g), channel(medium.absorption.b)};
}

}  // namespace lancer::kernel
