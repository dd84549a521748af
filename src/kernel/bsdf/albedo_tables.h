#pragma once

#include <span>

#include "kernel/bsdf/microfacet.h"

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

/// A place from 0 to 1 along one axis of a table: the entry before it, and the share of the next.
template <class Float>
struct TableAxis {
  TableAxis(Float position, int entries) : count(entries) {
    const Float x = clamp(position, 0, 1) * Float(count - 1);
    index = min(IntOf<Float>(x), count - 2);
    share = x - Float(index);
  }

  int count;
  IntOf<Float> index;
  Float share;
};

/// Linear along each axis of the array number `sheet`. The last axis runs fastest.
template <class T, class Float, class... Axes>
inline Like<Float, T> multilinear(const T* table, IntOf<Float> sheet, const TableAxis<Float>& axis,
                                  const Axes&... inner) {
  const IntOf<Float> first = sheet * axis.count + axis.index;
  if constexpr (sizeof...(inner) == 0) {
    const auto [low, high] = gather_pair(table, first);
    return blend(low, high, axis.share);
  } else {
    return blend(multilinear(table, first, inner...), multilinear(table, first + 1, inner...),
                 axis.share);
  }
}

/// Tables run over √cos, √alpha and (η - 1)/(η + 1), in which the albedo changes evenly.
struct AlbedoTables {
  static constexpr int cosines = 32, roughnesses = 24, indices = 33;
  /// The last axis runs from minus this to this, which is an index of 3.
  static constexpr float widest_contrast = 0.5F;
  /// The axes of `anisotropic_table`: roughness, anisotropy, the cosine of the azimuth, and √cos.
  static constexpr std::array<int, 4> anisotropic_axes{12, 10, 8, 16};

  std::span<const MicrofacetAlbedo<float>> reflection_table;  ///< [model][roughness][cosine]
  std::span<const MicrofacetAlbedo<float>> average_table;     ///< [model][roughness]
  std::span<const MicrofacetAlbedo<float>> anisotropic_table, anisotropic_average_table;
  std::span<const float> dielectric_table;  ///< [index][roughness][cosine]
  std::span<const float> sheen_table;       ///< [roughness][cosine]

  template <class Float>
  MicrofacetAlbedo<Float> reflection(Vector3<Float> w, const Roughness<Float>& surface) const {
    MicrofacetAlbedo<Float> albedo =
        multilinear(reflection_table.data(), IntOf<Float>(surface.model),
                    TableAxis(surface.roughness, roughnesses), by_cosine(w.z, cosines));
    if (const Mask<Float> differs = surface.anisotropy > 0; any(differs)) [[unlikely]]
      assign_if(differs, albedo, anisotropic_reflection(w, surface));
    return albedo;
  }

  /// Over all directions, weighted by the cosine.
  template <class Float>
  MicrofacetAlbedo<Float> average_reflection(const Roughness<Float>& surface) const {
    MicrofacetAlbedo<Float> albedo = multilinear(average_table.data(), IntOf<Float>(surface.model),
                                                 TableAxis(surface.roughness, roughnesses));
    if (const Mask<Float> differs = surface.anisotropy > 0; any(differs)) [[unlikely]] {
      assign_if(differs, albedo,
                multilinear(anisotropic_average_table.data(), IntOf<Float>(0),
                            TableAxis(surface.roughness, anisotropic_axes[0]),
                            TableAxis(surface.anisotropy, anisotropic_axes[1])));
    }
    return albedo;
  }

  /// Reflected and refracted together.
  template <class Float>
  Float dielectric(Float cosine, Float roughness, Float eta) const {
    const Float contrast = 0.5F + 0.5F / widest_contrast * (eta - 1) / (eta + 1);
    return multilinear(dielectric_table.data(), IntOf<Float>(0), TableAxis(contrast, indices),
                       TableAxis(roughness, roughnesses), by_cosine(cosine, cosines));
  }

  template <class Float>
  Float sheen(Float cosine, Float roughness) const {
    return multilinear(sheen_table.data(), IntOf<Float>(0), TableAxis(roughness, roughnesses),
                       by_cosine(cosine, cosines));
  }

 private:
  template <class Float>
  static TableAxis<Float> by_cosine(Float cosine, int count) {
    return {sqrt(max(cosine, 0)), count};
  }

  template <class Float>
  [[gnu::noinline, gnu::flatten]] MicrofacetAlbedo<Float> anisotropic_reflection(
      const Vector3<Float>& w, const Roughness<Float>& surface) const {
    const Float along_tangent = abs(w.x) / sqrt(max(w.x * w.x + w.y * w.y, 1e-30F));
    return multilinear(anisotropic_table.data(), IntOf<Float>(0),
                       TableAxis(surface.roughness, anisotropic_axes[0]),
                       TableAxis(surface.anisotropy, anisotropic_axes[1]),
                       TableAxis(along_tangent, anisotropic_axes[2]),
                       by_cosine(w.z, anisotropic_axes[3]));
  }
};

}  // namespace lancer::kernel
