#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/bsdf/fresnel.h"
#include "kernel/bsdf/microfacet.h"

// The contract of every lobe:
// - Directions are in a frame whose +Z is the shading normal, on the side that the path came from.
//   `out` points back along the path and has z > 0; `in` points on, towards the light.
// - evaluate(out, in) gives the BSDF times |in.z|, and the density of `sample` per solid angle.
// - sample(out, u) gives `in`, or the zero vector if the ray is lost among the facets.

namespace lancer::kernel {

struct Scattering {
  Rgb value;
  double pdf = 0;
};

/// One bounce off microfacets.
struct GlossLobe {
  Microfacets facets;
  Rgb color;  ///< Multiplies the Fresnel term.
  Rgb f0 = white;
  const Conductor* conductor = nullptr;  ///< Takes the place of `f0`.

  Rgb reflectance(double cosine) const {
    return color *
           (conductor != nullptr ? conductor_reflectance(*conductor, cosine) : schlick(f0, cosine));
  }

  Scattering evaluate(Vec3 out, Vec3 in) const {
    if (in.z <= 0) return {};
    const Vec3 half = normalize(out + in);
    const double pdf = facets.visible_density(out, half) / 4;
    return {pdf * facets.unshadowed(out.z, in.z) * reflectance(dot(out, half)), pdf};
  }

  Vec3 sample(Vec3 out, Vec2 u) const {
    const Vec3 in = reflect(-out, facets.sample_visible(out, u));
    return in.z > 0 ? in : Vec3{};
  }
};

/// Lambert's law, and two terms that are nearly as wide: a base that gets what a glossy coat lets
/// in and out, and the light that bounces more than once among facets. Both have the form of Kulla
/// and Conty (2017), which is reciprocal and adds up to exactly what is missing.
struct MatteLobe {
  Rgb lambert;
  /// These two have the factors that depend on `out` already.
  Rgb coated, rebounding;
  const AlbedoTables* tables = nullptr;  ///< Null if there is only `lambert`.
  float roughness = 0, coat_f0 = 0, coat_rebound = 0;

  /// The share of light that the coat does not reflect.
  float let_through(GlossAlbedo albedo) const {
    return std::max(0.0F, 1 - albedo.with_schlick(coat_f0) - coat_rebound * (1 - albedo.total));
  }

  Scattering evaluate(Vec3 /*out*/, Vec3 in) const {
    if (in.z <= 0) return {};
    Rgb color = lambert;
    if (tables != nullptr) {
      const GlossAlbedo albedo = tables->gloss(in.z, roughness);
      color += let_through(albedo) * coated + (1 - albedo.total) * rebounding;
    }
    return {in.z * (1 / pi) * color, in.z * (1 / pi)};
  }

  static Vec3 sample(Vec3 /*out*/, Vec2 u) { return cosine_hemisphere(u); }
};

/// Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
struct RoughGlassLobe {
  Microfacets facets;
  double eta = 1;  ///< As for `refract`.
  Rgb reflected, refracted;
  /// For a frosted pane, the share that it reflects. What passes is the reflection's mirror image,
  /// as in glTF. Negative for a solid.
  double pane_reflectance = -1;

  Scattering evaluate(Vec3 out, Vec3 in) const {
    const bool reflects = in.z > 0;
    if (pane_reflectance >= 0) {
      const double share = reflects ? pane_reflectance : 1 - pane_reflectance;
      const auto [value, pdf] = GlossLobe{facets, reflects ? reflected : refracted}.evaluate(
          out, {in.x, in.y, std::abs(in.z)});
      return {share * value, share * pdf};
    }
    Vec3 half = normalize_or(reflects ? out + in : eta * out + in, {});
    if (half.z < 0) half = -half;
    const double out_half = dot(out, half);
    const double in_half = dot(in, half);
    if (out_half <= 0 || in_half * in.z <= 0) return {};
    const double fresnel = refract(-out, half, eta).reflectance;
    const double pdf =
        facets.visible_density(out, half) *
        (reflects ? fresnel / 4
                  : (1 - fresnel) * out_half * -in_half / square(in_half + eta * out_half));
    return {pdf * facets.unshadowed(out.z, std::abs(in.z)) * (reflects ? reflected : refracted),
            pdf};
  }

  /// `choice` decides between reflecting and refracting.
  Vec3 sample(Vec3 out, Vec2 u, double choice) const {
    if (pane_reflectance >= 0)
      return Vec3{1, 1, choice < pane_reflectance ? 1.0 : -1.0} * GlossLobe{facets}.sample(out, u);
    const Vec3 half = facets.sample_visible(out, u);
    const auto [fresnel, bent] = refract(-out, half, eta);
    const bool reflects = choice < fresnel;
    const Vec3 in = reflects ? reflect(-out, half) : bent;
    return (in.z > 0) == reflects ? in : Vec3{};
  }
};

}  // namespace lancer::kernel
