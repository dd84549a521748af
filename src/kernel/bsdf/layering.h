#pragma once

#include "kernel/bsdf/bsdf.h"
#include "kernel/bsdf/bsdf_inputs.h"
#include "kernel/bsdf/layers_at.h"
#include "kernel/bsdf/thin_film.h"

// Layers are joined by albedo scaling: each takes what it reflects of the light from `wo`, and
// leaves the rest to those below. That keeps energy exactly, though it is not reciprocal.

namespace lancer::kernel {

/// What the layers of a material leave to its base, and make of it.
template <class Float>
struct BaseLayer {
  Float share = 1;  ///< Of the light.
  Float anisotropy = 0;
  Float specular = 1;
  Spectrum<Float> dielectric_f0, metal_f0;
  /// The share of the diffuse base that goes through it, and with what colour in all.
  Float transmitted_share = 0;
  Spectrum<Float> transmitted;
  Mask<Float> is_two_sided = false;  ///< Lights behind it count.
};

template <class Float>
inline BaseLayer<Float> bare_base(const BsdfInputs<Float>& inputs) {
  const Spectrum<Float> color = inputs.point.diffuse;
  return {.share = inputs.point.alpha,
          .dielectric_f0 = grey<Float>(inputs.coat_reflectance),
          .metal_f0 = (1 / max(max_component(color), 1)) * color};
}

/// A material's layers at a hit.
template <class Float>
struct Layers {
  LayerValues<Float> values;
  Vector3<Float> coat_normal{0, 0, 1};  ///< In the BSDF's frame.
  /// The medium under the surface has the material's own colour, so only a texture's is left.
  Spectrum<Float> subsurface_tint = grey<Float>(1);
  Mask<Float> is_leaving_subsurface = false;
};

namespace layering {

template <class Float>
inline void add_clearcoat(const Layers<Float>& layers, BaseLayer<Float>& base, Bsdf<Float>& bsdf) {
  const Vector3<Float> wo = bsdf.at.wo;
  const Vector3<Float> normal =
      select(dot(wo, layers.coat_normal) > 1e-3F, layers.coat_normal, {0, 0, 1});
  const Float cosine = dot(wo, normal);
  const Roughness<Float> roughness{layers.values.clearcoat_roughness};
  const Clearcoat<Float> coat{roughness.facets(), normal, base.share * layers.values.clearcoat};
  const Mask<Float> is_smooth = coat.facets.is_smooth();
  const Float reflected =
      coat.strength *
      select(is_smooth, schlick(grey<Float>(coat.f0), cosine).r,
             bsdf.at.albedos->reflection({0, 0, cosine}, roughness).with_schlick(coat.f0));
  const Vector3<Float> wi = reflect(-wo, normal);
  bsdf.coat_mirrored = select(is_smooth, reflected, 0);
  bsdf.coat_wi = {wi.x, wi.y, abs(wi.z)};
  bsdf.add(coat, select(is_smooth, 0, reflected));
  base.share -= reflected;
}

template <class Float>
inline void add_sheen(const LayerValues<Float>& values, BaseLayer<Float>& base, Bsdf<Float>& bsdf) {
  const Spectrum<Float> color = base.share * min(values.sheen, grey<Float>(1));
  const Float reflected =
      max_component(color) * min(bsdf.at.albedos->sheen(bsdf.at.wo.z, values.sheen_roughness), 1);
  bsdf.add(Sheen<Float>{color, values.sheen_roughness}, reflected);
  base.share -= reflected;
}

/// The film is seen at the angle of `wo` by all facets alike, which is exact for a smooth surface.
template <class Float>
inline void add_film(const LayerValues<Float>& values, Float cosine, Spectrum<Float>& f0) {
  const Spectrum<Float> filmed =
      thin_film_reflectance(cosine, values.iridescence_index, values.iridescence_thickness, f0);
  f0 = select(values.iridescence > 0, mix(f0, f0_for(filmed, cosine), values.iridescence), f0);
}

}  // namespace layering

/// Adds the closures that lie over the base. Lanes with no layer keep every bit of theirs.
template <class Float>
[[gnu::noinline, gnu::flatten]] void add_layers(const Layers<Float>& layers, BaseLayer<Float>& base,
                                                Bsdf<Float>& bsdf) {
  const LayerValues<Float>& values = layers.values;
  if (const Mask<Float> leaves = layers.is_leaving_subsurface; any(leaves)) {
    const Float share = select(leaves, base.share, 0);
    bsdf.add(Translucent<Float>{grey<Float>(share)}, share);
    bsdf.transmission_weight += share;
    base.share -= share;
  }
  if (any(values.clearcoat > 0)) layering::add_clearcoat(layers, base, bsdf);
  if (any(max_component(values.sheen) > 0)) layering::add_sheen(values, base, bsdf);

  base.anisotropy = values.anisotropy;
  base.specular = values.specular;
  base.dielectric_f0 = min(base.dielectric_f0 * values.specular_color, grey<Float>(1));
  if (any(values.iridescence > 0)) {
    layering::add_film(values, bsdf.at.wo.z, base.dielectric_f0);
    layering::add_film(values, bsdf.at.wo.z, base.metal_f0);
  }
  const Float through = (1 - values.subsurface) * values.diffuse_transmission;
  base.transmitted_share = values.subsurface + through;
  base.transmitted = values.subsurface * layers.subsurface_tint +
                     through * min(values.diffuse_transmission_color, grey<Float>(1));
  base.is_two_sided = through > 0;
}

/// Also turns the frame so that its x is along the anisotropy.
template <class Real, class Float = FloatOf<Real>>
[[gnu::noinline, gnu::flatten]] Layers<Float> layers_of(const Scene& scene,
                                                        const BsdfInputs<Float>& inputs,
                                                        const BasicInteraction<Real>& surface,
                                                        Basis3<Float>& frame) {
  Layers<Float> layers;
  for_each_distinct(surface.part, inputs.has(Trait::layered), [&](uint32_t i, Mask<Float> has_it) {
    const Material& material = scene.materials[i];
    assign_if(has_it, layers.values, layers_at(scene, material, surface, has_it));
    if (scene.layers[material.layers].values.subsurface == 0) return;
    const Rgb own = max(material.diffuse, grey(1e-6F));
    const Spectrum<Float> tint =
        inputs.point.diffuse * cast<Float>(Rgb{1 / own.r, 1 / own.g, 1 / own.b});
    layers.subsurface_tint = select(has_it, min(tint, grey<Float>(1)), layers.subsurface_tint);
    layers.is_leaving_subsurface = layers.is_leaving_subsurface ||
                                   (has_it && surface.bounds_medium && surface.medium_before == i);
  });
  // An open surface has no inside to walk in.
  layers.values.subsurface = select(surface.bounds_medium && surface.medium_after == surface.part,
                                    layers.values.subsurface, 0);
  if (const Mask<Float> turns = layers.values.anisotropy > 0; any(turns)) {
    const Vector3<Float> x =
        normalize_or(surface.tangent - dot(surface.tangent, frame.z) * frame.z, frame.x);
    assign_if(turns, frame, {x, cross(frame.z, x), frame.z});
  }
  layers.coat_normal = normalize_or(frame.to_local(surface.coat_normal), {0, 0, 1});
  return layers;
}

}  // namespace lancer::kernel
