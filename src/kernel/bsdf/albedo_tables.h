#pragma once

#include <span>

#include "math/lanes.h"

// How much light one bounce off microfacets returns. The rest would bounce again among them, and
// the materials add it back from these tables, so that a white material loses nothing.

namespace lancer::kernel {

/// For a Fresnel term of 1, and for Schlick's (1 - cos)^5 alone.
template <class Float>
struct MicrofacetAlbedo {
  Float total = 1, grazing = 0;

  /// With Schlick's term, from this reflectance at normal incidence.
  Float with_schlick(Float f0) const { return f0 * (total - grazing) + grazing; }
};

template <class Float>
inline Float blend(Float a, Float b, Float share) {
  return a + share * (b - a);
}
template <class Float>
inline MicrofacetAlbedo<Float> blend(MicrofacetAlbedo<Float> a, MicrofacetAlbedo<Float> b,
                                     Float share) {
  return {blend(a.total, b.total, share), blend(a.grazing, b.grazing, share)};
}

/// Tables run over √cos, √alpha and (η - 1)/(η + 1), in which the albedo changes evenly.
struct AlbedoTables {
  static constexpr int cosines = 32, roughnesses = 24, indices = 33;
  /// The last axis runs from minus this to this, which is an index of 3.
  static constexpr float widest_contrast = 0.5F;

  std::span<const MicrofacetAlbedo<float>> reflection_table;  ///< [roughness][cosine]
  std::span<const MicrofacetAlbedo<float>> average_table;     ///< [roughness]
  std::span<const float> dielectric_table;                    ///< [index][roughness][cosine]

  template <class Float>
  MicrofacetAlbedo<Float> reflection(Float cosine, Float roughness) const {
    return bilinear(reflection_table.data(), IntOf<Float>(0), cosine, roughness);
  }

  /// Over all directions, weighted by the cosine.
  template <class Float>
  MicrofacetAlbedo<Float> average_reflection(Float roughness) const {
    const auto [row, share] = locate(roughness, roughnesses);
    return linear(average_table.data(), row, share);
  }

  /// Reflected and refracted together.
  template <class Float>
  Float dielectric(Float cosine, Float roughness, Float eta) const {
    const auto [sheet, share] =
        locate(0.5F + 0.5F / widest_contrast * (eta - 1) / (eta + 1), indices);
    const auto in = [&](IntOf<Float> index) {
      return bilinear(dielectric_table.data(), index * (roughnesses * cosines), cosine, roughness);
    };
    return blend(in(sheet), in(sheet + 1), share);
  }

 private:
  /// The entry before a position from 0 to 1, and the share of the next.
  template <class Float>
  static std::pair<IntOf<Float>, Float> locate(Float position, int count) {
    const Float x = clamp(position, 0, 1) * Float(count - 1);
    const IntOf<Float> index = min(IntOf<Float>(x), count - 2);
    return {index, x - Float(index)};
  }

  template <class T, class Float>
  static Like<Float, T> linear(const T* table, IntOf<Float> index, Float share) {
    const auto [first, second] = gather_pair(table, index);
    return blend(first, second, share);
  }

  template <class T, class Float>
  static Like<Float, T> bilinear(const T* table, IntOf<Float> start, Float cosine,
                                 Float roughness) {
    const auto [row, row_share] = locate(roughness, roughnesses);
    const auto [column, share] = locate(sqrt(cosine), cosines);
    const IntOf<Float> corner = start + row * cosines + column;
    return blend(linear(table, corner, share), linear(table, corner + cosines, share), row_share);
  }
};

}  // namespace lancer::kernel
