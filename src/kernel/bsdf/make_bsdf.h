#pragma once

#include "kernel/bsdf/bsdf.h"
#include "kernel/bsdf/material_point.h"

// From a material at a point to its lobes.

namespace lancer::kernel {
namespace lobes {

inline Rgb at_most_white(Rgb color) {
  return max_component(color) > 1 ? (1 / max_component(color)) * color : color;
}

/// The largest factor, up to 1, by which `extra` fits on top of `base` in every channel.
inline float fitting_factor(Rgb base, Rgb extra) {
  const auto channel = [](float used, float wanted) {
    return wanted > 0 ? std::max(0.0F, 1 - used) / wanted : 1;
  };
  return std::min(std::min(channel(base.r, extra.r), channel(base.g, extra.g)),
                  std::min(channel(base.b, extra.b), 1.0F));
}

/// What is left of light that keeps bouncing among facets of this reflectance.
inline float rebound_color(float f0, GlossAlbedo mean) {
  const float fresnel = f0 + (1 - f0) / 21;
  return square(fresnel) * mean.total / (1 - fresnel * (1 - mean.total));
}

inline void add_gloss(const GlossLobe& lobe, Bsdf& bsdf) {
  if (lobe.facets.is_smooth()) {
    bsdf.mirrored += lobe.reflectance(bsdf.out.z);
  } else {
    bsdf.gloss = lobe;
    bsdf.gloss_share = max_component(lobe.reflectance(bsdf.out.z));
  }
}

/// `color` is that of the light which the gloss, of this albedo, loses after one bounce.
inline void add_rebound(const Scene& scene, Rgb color, GlossAlbedo albedo, GlossAlbedo mean,
                        Bsdf& bsdf) {
  bsdf.matte.tables = &scene.albedos;
  if (bsdf.gloss_share == 0 || mean.total > 0.9999F) return;
  bsdf.matte.rebounding = ((1 - albedo.total) / (1 - mean.total)) * color;
  bsdf.matte_share += (1 - albedo.total) * max_component(color);
}

inline void add_glass(const Scene& scene, const Material& material, Rgb reflected, Rgb refracted,
                      double roughness, double eta, Bsdf& bsdf) {
  const Microfacets facets{square(roughness)};
  if (material.is_thin) {
    const double fresnel = thin_reflectance(bsdf.out.z, material.refraction_index);
    if (facets.is_smooth() || material.refraction_index == 1) {
      bsdf.mirrored += fresnel * reflected;
      bsdf.passed += (1 - fresnel) * refracted;
    } else {
      const double gain = 1 / scene.albedos.gloss(bsdf.out.z, roughness).total;
      bsdf.glass = {facets, 1, gain * reflected, gain * refracted, fresnel};
      bsdf.glass_share = std::max(max_component(reflected), max_component(refracted));
    }
  } else if (eta == 1) {
    bsdf.passed += refracted;
  } else if (facets.is_smooth()) {
    const auto [fresnel, direction] = refract(-bsdf.out, {0, 0, 1}, eta);
    bsdf.mirrored += fresnel * reflected;
    bsdf.refracted = (1 - fresnel) * refracted;
    bsdf.refracted_direction = direction;
  } else {
    // Scaling by the albedo restores the energy, though not reciprocally (Turquin, 2019).
    const double gain =
        material.loses_multiscatter ? 1 : 1 / scene.albedos.glass(bsdf.out.z, roughness, eta);
    bsdf.glass = {facets, eta, gain * reflected, gain * refracted};
    bsdf.glass_share = std::max(max_component(reflected), max_component(refracted));
  }
}

/// The lab's colours often add up to more than 1. They are brought under it by factors common to
/// all three channels, the highlight first, so that each keeps its hue.
inline void add_lab(const Scene& scene, const Material& material, const MaterialPoint& look,
                    double eta, Bsdf& bsdf) {
  const Rgb diffuse = max(black, white - look.transparent) * look.diffuse;
  const Rgb others = diffuse + material.mirror + look.transparent;
  const double scale = look.alpha / std::max(1.0F, max_component(others));
  bsdf.matte.lambert = scale * diffuse;
  bsdf.matte_share = max_component(bsdf.matte.lambert);
  bsdf.mirrored = scale * material.mirror;
  if (!is_black(look.transparent)) {
    add_glass(scene, material, scale * look.transparent, scale * look.transparent, 0, eta, bsdf);
  }
  if (is_black(material.specular) || max_component(others) > 1) return;
  const Rgb specular = (look.alpha * fitting_factor(others, material.specular)) * material.specular;
  if (is_black(specular)) return;
  add_gloss({.facets = {square(look.roughness)}, .color = specular}, bsdf);
  bsdf.matte.roughness = look.roughness;
  add_rebound(scene, specular, scene.albedos.gloss(bsdf.out.z, look.roughness),
              scene.albedos.average_gloss(look.roughness), bsdf);
}

/// Under a real coat, light bounces between it and the base, which deepens the base's colour.
inline Rgb under_coat(Rgb base, float index) {
  const float returned =
      0.668F + 0.0636F * index + (0.71F - 1.44F / index) / index;  // Egan and Hilgeman
  const auto channel = [&](float c) { return c * (1 - returned) / (1 - c * returned); };
  return {channel(base.r), channel(base.g), channel(base.b)};
}

/// glTF's metal and dielectric, of which the dielectric is part glass and part coated matte.
inline void add_surface(const Scene& scene, const Material& material, const MaterialPoint& look,
                        double eta, Bsdf& bsdf) {
  const Rgb tint = at_most_white(look.transparent);
  const float metal = look.alpha * look.metallic;
  const float dielectric = look.alpha - metal;
  const float opaque = dielectric * (1 - max_component(tint));
  const Rgb base = at_most_white(look.diffuse);
  if (opaque < dielectric) {
    add_glass(scene, material, grey(dielectric - opaque),
              dielectric * (material.tints_glass ? base * tint : tint), look.roughness, eta, bsdf);
  }
  if (metal + opaque == 0) return;

  const float coat = material.coat_reflectance;
  const Rgb f0 = (1 / (metal + opaque)) * (metal * base + grey(opaque * coat));
  add_gloss({.facets = {square(look.roughness)}, .color = grey(metal + opaque), .f0 = f0}, bsdf);

  const GlossAlbedo albedo = scene.albedos.gloss(bsdf.out.z, look.roughness);
  const GlossAlbedo mean = scene.albedos.average_gloss(look.roughness);
  MatteLobe& matte = bsdf.matte;
  matte.roughness = look.roughness;
  matte.coat_f0 = coat;
  matte.coat_rebound = rebound_color(coat, mean);
  const Rgb of_metal{rebound_color(base.r, mean), rebound_color(base.g, mean),
                     rebound_color(base.b, mean)};
  add_rebound(scene, metal * of_metal + grey(opaque * matte.coat_rebound), albedo, mean, bsdf);
  if (bsdf.gloss_share > 0)
    bsdf.gloss_share = (metal + opaque) * albedo.with_schlick(max_component(f0));

  const Rgb lit_base =
      (opaque * matte.let_through(albedo)) * (material.model == MaterialModel::coated
                                                  ? under_coat(base, material.refraction_index)
                                                  : base);
  matte.coated = (1 / std::max(matte.let_through(mean), 1e-6F)) * lit_base;
  bsdf.matte_share += max_component(lit_base);
}

}  // namespace lobes

/// `out` is in the frame of the shading normal, and `eta` is as for `refract`.
inline Bsdf make_bsdf(const Scene& scene, const Material& material, const MaterialPoint& look,
                      Vec3 out, double eta) {
  Bsdf bsdf{.out = out, .passed = grey(1 - look.alpha)};
  if (material.model == MaterialModel::lab) {
    lobes::add_lab(scene, material, look, eta, bsdf);
  } else if (material.model == MaterialModel::conductor) {
    lobes::add_gloss({.facets = {square(look.roughness)},
                      .color = look.alpha * look.diffuse,
                      .conductor = &scene.conductors[material.conductor]},
                     bsdf);
  } else {
    lobes::add_surface(scene, material, look, eta, bsdf);
  }
  return bsdf;
}

/// A hit's lobes, and the frame that they are in.
struct Scatterer {
  Basis frame;
  Bsdf bsdf;
  double eta = 1;
  Rgb color;  ///< What it looks like as a whole, for the denoiser.

  /// The ray that a sample sends on.
  Ray spawn(const SurfaceInteraction& surface, Vec3 incoming, const BsdfSample& sample) const {
    if (sample.bounce == Bounce::passed) return {surface.offset_origin(-1), incoming};
    return surface.spawn(frame.to_world(sample.in), sample.in.z < 0 ? -1 : 1);
  }
};

inline Scatterer scatterer_at(const Scene& scene, const SurfaceInteraction& surface,
                              Vec3 incoming) {
  const Material& material = scene.materials[surface.material];
  // Lambert's law does not depend on where the path came from, even from behind the normal.
  const Basis frame =
      basis_around(material.is_lambertian ? surface.normal : surface.normal_facing(incoming));
  const double eta = scene.has_clear_primitives ? relative_index(scene, surface) : 1;
  Vec3 out = frame.to_local(-incoming);
  out.z = std::max(out.z, 1e-9);
  const MaterialPoint look = material_at(scene, material, surface);
  return {frame, make_bsdf(scene, material, look, out, eta), eta,
          look.diffuse + material.transparent + material.mirror};
}

}  // namespace lancer::kernel
