#pragma once

#include <algorithm>
#include <cmath>
#include <span>

// How much light one bounce off microfacets returns. The rest would bounce again among them, and
// the materials add it back from these tables, so that a white material loses nothing.

namespace lancer::kernel {

/// For a Fresnel term of 1, and for Schlick's (1 - cos)^5 alone.
struct GlossAlbedo {
  float total = 1, grazing = 0;

  /// With Schlick's term, from this reflectance at normal incidence.
  constexpr float with_schlick(float f0) const { return f0 * (total - grazing) + grazing; }
};

constexpr GlossAlbedo blend(GlossAlbedo a, GlossAlbedo b, float share) {
  return {a.total + share * (b.total - a.total), a.grazing + share * (b.grazing - a.grazing)};
}
constexpr float blend(float a, float b, float share) { return a + share * (b - a); }

/// Tables run over √cos, √alpha and (η - 1)/(η + 1), in which the albedo changes evenly.
struct AlbedoTables {
  static constexpr int cosines = 32, roughnesses = 24, indices = 33;
  /// The last axis runs from minus this to this, which is an index of 3.
  static constexpr double widest_contrast = 0.5;

  std::span<const GlossAlbedo> gloss_table;          ///< [roughness][cosine]
  std::span<const GlossAlbedo> average_gloss_table;  ///< [roughness]
  std::span<const float> glass_table;                ///< [index][roughness][cosine]

  /// Interpolates `at(0)` to `at(count - 1)`, for a position from 0 to 1.
  template <class At>
  static auto along(double position, int count, At at) {
    const double x = std::clamp(position, 0.0, 1.0) * (count - 1);
    const int i = std::min(static_cast<int>(x), count - 2);
    return blend(at(i), at(i + 1), static_cast<float>(x - i));
  }

  template <class T>
  static T look_up(const T* table, double cosine, double roughness) {
    const double root = std::sqrt(cosine);
    return along(roughness, roughnesses, [&](int row) {
      return along(root, cosines, [&](int column) { return table[row * cosines + column]; });
    });
  }

  GlossAlbedo gloss(double cosine, double roughness) const {
    return look_up(gloss_table.data(), cosine, roughness);
  }

  /// Over all directions, weighted by the cosine.
  GlossAlbedo average_gloss(double roughness) const {
    return along(roughness, roughnesses, [&](int row) { return average_gloss_table[row]; });
  }

  /// Reflected and refracted together.
  float glass(double cosine, double roughness, double eta) const {
    return along(0.5 + 0.5 * (eta - 1) / (eta + 1) / widest_contrast, indices, [&](int sheet) {
      return look_up(&glass_table[sheet * roughnesses * cosines], cosine, roughness);
    });
  }
};

}  // namespace lancer::kernel
