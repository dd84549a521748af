#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/bsdf/fresnel.h"

// The contract of every closure:
// - Directions are in a frame whose +Z is the shading normal, on the side that the path came from.
//   `wo` points back along the path and has z > 0; `wi` points on, towards the light.
// - eval(at, wi) gives the BSDF times |wi.z|, and the density of `sample` per solid angle.
// - sample(at, u) gives `wi`, or the zero vector if the ray is lost among the facets.
// - Its members are all `Float`s, and may hold anything in lanes where its weight is 0.

namespace lancer::kernel {

/// What the closures of one hit share.
template <class Float>
struct Incidence {
  Basis3<Float> frame;
  Vector3<Float> wo;
  const AlbedoTables* albedos = nullptr;
};

template <class Float>
struct Scattering {
  Spectrum<Float> value;
  Float pdf = 0;
};

template <class Float>
struct ClosureSample {
  Vector2<Float> u;
  Float choice = 0;  ///< Between reflecting and refracting.
};

/// Lambert's law.
template <class Float>
struct Diffuse {
  Spectrum<Float> color;

  Scattering<Float> eval(const Incidence<Float>& /*at*/, Vector3<Float> wi) const {
    const Float pdf = max(wi.z, 0) * Float(1 / pi);
    return {pdf * color, pdf};
  }

  static Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) {
    return at.frame.to_local(cosine_around(at.frame.z, sample.u));
  }
};

/// Two terms that are nearly as wide as Lambert's: a base that gets what a glossy coat lets in and
/// out, and the light that bounces more than once among facets. Both have the form of Kulla and
/// Conty (2017), which is reciprocal and adds up to exactly what is missing.
template <class Float>
struct Multiscatter {
  Spectrum<Float> base, multiscatter;  ///< With the factors that depend on `wo`.
  Roughness<Float> roughness;
  Float coat_f0 = 0, coat_multiscatter = 0, coat_strength = 1;

  /// The share of light that the coat does not reflect.
  Float let_through(MicrofacetAlbedo<Float> albedo) const {
    return max(
        1 - coat_strength * (albedo.with_schlick(coat_f0) + coat_multiscatter * (1 - albedo.total)),
        0);
  }

  Scattering<Float> eval(const Incidence<Float>& at, Vector3<Float> wi) const {
    const MicrofacetAlbedo<Float> albedo = at.albedos->reflection(wi, roughness);
    return Diffuse<Float>{let_through(albedo) * base + (1 - albedo.total) * multiscatter}.eval(at,
                                                                                               wi);
  }

  static Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) {
    return Diffuse<Float>::sample(at, sample);
  }
};

/// One bounce off microfacets. `reflectance(wo·half)` is their Fresnel term.
template <class Float, class Reflectance>
inline Scattering<Float> eval_reflection(Facets<Float> facets, Vector3<Float> wo, Vector3<Float> wi,
                                         Reflectance reflectance) {
  const Vector3<Float> half = normalize(wo + wi);
  const Float pdf = 0.25F * facets.density_over_cosine(wo, half);
  return {pdf * facets.sample_weight(wo, wi, half) * reflectance(dot(wo, half)),
          select(wi.z > 0, pdf, 0)};
}

template <class Float>
inline Vector3<Float> sample_reflection(Facets<Float> facets, Vector3<Float> wo, Vector2<Float> u) {
  const Vector3<Float> wi = reflect(-wo, facets.sample(wo, u));
  return select(wi.z > 0, wi, {});
}

/// With Schlick's term.
template <class Float>
struct Microfacet {
  Facets<Float> facets;
  Spectrum<Float> color, f0;

  Spectrum<Float> reflectance(Float cosine) const { return color * schlick(f0, cosine); }

  Scattering<Float> eval(const Incidence<Float>& at, Vector3<Float> wi) const {
    return eval_reflection(facets, at.wo, wi, [&](Float cosine) { return reflectance(cosine); });
  }
  Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) const {
    return sample_reflection(facets, at.wo, sample.u);
  }
};

template <class Float>
struct RoughConductor {
  Facets<Float> facets;
  Spectrum<Float> color;
  ComplexIndex<Float> metal;

  Spectrum<Float> reflectance(Float cosine) const {
    return color * conductor_reflectance(metal, cosine);
  }

  Scattering<Float> eval(const Incidence<Float>& at, Vector3<Float> wi) const {
    return eval_reflection(facets, at.wo, wi, [&](Float cosine) { return reflectance(cosine); });
  }
  Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) const {
    return sample_reflection(facets, at.wo, sample.u);
  }
};

/// Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
template <class Float>
struct RoughDielectric {
  Facets<Float> facets;
  Float eta = 1;  ///< As for `refract`.
  Spectrum<Float> reflected, refracted;

  Scattering<Float> eval(const Incidence<Float>& at, Vector3<Float> wi) const {
    const Vector3<Float> wo = at.wo;
    const Mask<Float> reflects = wi.z > 0;
    Vector3<Float> half = normalize_or(select(reflects, 1, eta) * wo + wi, {});
    half = select(half.z < 0, -half, half);
    const Float cos_o = dot(wo, half);
    const Float cos_i = dot(wi, half);
    const Float fresnel = refract(-wo, half, eta).reflectance;
    const Float pdf = facets.density_over_cosine(wo, half) *
                      select(reflects, 0.25F * fresnel,
                             (1 - fresnel) * cos_o * -cos_i / square(cos_i + eta * cos_o));
    return {pdf * facets.sample_weight(wo, wi, half) * select(reflects, reflected, refracted),
            select(cos_o > 0 && cos_i * wi.z > 0, pdf, 0)};
  }

  Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) const {
    const Vector3<Float> half = facets.sample(at.wo, sample.u);
    const auto [fresnel, bent] = refract(-at.wo, half, eta);
    const Mask<Float> reflects = sample.choice < fresnel;
    const Vector3<Float> wi = select(reflects, reflect(-at.wo, half), bent);
    return select((wi.z > 0) == reflects && dot(at.wo, half) > 0, wi, {});
  }
};

/// A frosted pane. What passes is the reflection's mirror image, as in glTF.
template <class Float>
struct RoughPane {
  Facets<Float> facets;
  Float fresnel = 0;
  Spectrum<Float> reflected, refracted;

  Scattering<Float> eval(const Incidence<Float>& at, Vector3<Float> wi) const {
    const Float share = select(wi.z > 0, fresnel, 1 - fresnel);
    const auto [value, pdf] = eval_reflection(facets, at.wo, {wi.x, wi.y, abs(wi.z)}, [&](Float) {
      return select(wi.z > 0, reflected, refracted);
    });
    return {share * value, share * pdf};
  }

  Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) const {
    const Vector3<Float> wi = sample_reflection(facets, at.wo, sample.u);
    return {wi.x, wi.y, select(sample.choice < fresnel, wi.z, -wi.z)};
  }
};

}  // namespace lancer::kernel
