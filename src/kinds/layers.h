#pragma once

#include "math/color.h"

namespace lancer {

/// What glTF's extensions add to a metal or a dielectric, with their meanings. The defaults add
/// nothing. `T` is `float`, or SIMD lanes of it.
template <class T>
struct LayerValues {
  T specular = 1;                           ///< Scales all that a dielectric reflects.
  Spectrum<T> specular_color = grey<T>(1);  ///< Scales what it reflects head on.
  T anisotropy = 0;                         ///< Along the tangent, alpha is mix(alpha, 1, this²).
  T anisotropy_rotation = 0;                ///< From the tangent towards the bitangent.
  T clearcoat = 0, clearcoat_roughness = 0;
  Spectrum<T> sheen;
  T sheen_roughness = 0.5F;
  T iridescence = 0, iridescence_index = 1.3F;
  T iridescence_thickness = 400;  ///< In nanometres.
  T dispersion = 0;               ///< 20 over the Abbe number.
  T diffuse_transmission = 0;     ///< The share of the base that goes through.
  Spectrum<T> diffuse_transmission_color = grey<T>(1);
  T subsurface = 0;                            ///< The share of the base that goes into a solid.
  Spectrum<T> subsurface_radius = grey<T>(1);  ///< The mean free path there, in world units.

  friend bool operator==(const LayerValues&, const LayerValues&) = default;
};

/// A map for each value that can have one, which it multiplies. `Map` names one, or none.
template <class Map>
struct LayerMaps {
  Map specular, specular_color;
  /// As in glTF: red and green give a direction, and blue scales the anisotropy.
  Map anisotropy;
  Map clearcoat, clearcoat_roughness, clearcoat_normal;
  Map sheen, sheen_roughness;
  Map iridescence, iridescence_thickness;
  Map diffuse_transmission, diffuse_transmission_color;
  Map subsurface;

  /// Calls `visit(map)` for each, of any `LayerMaps`, in the order above.
  template <class Self, class Visit>
  static constexpr void for_each(Self& maps, Visit visit) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m] = maps;
    for (auto* map : {&a, &b, &c, &d, &e, &f, &g, &h, &i, &j, &k, &l, &m}) visit(*map);
  }
  friend bool operator==(const LayerMaps&, const LayerMaps&) = default;
};

}  // namespace lancer
