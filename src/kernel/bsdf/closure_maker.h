#pragma once

#include "kernel/bsdf/layering.h"

namespace lancer::kernel {

/// From a material at a point to the closures of its base. Each `add_` function acts where `active`
/// holds.
template <class Float>
class ClosureMaker {
  using Bool = Mask<Float>;
  using Color = Spectrum<Float>;

 public:
  ClosureMaker(const Scene& scene, const BsdfInputs<Float>& inputs, const BaseLayer<Float>& base,
               Bsdf<Float>& bsdf)
      : scene_(scene),
        inputs_(inputs),
        point_(inputs.point),
        base_(base),
        bsdf_(bsdf),
        cosine_(bsdf.at.wo.z),
        roughness_{point_.roughness, base.anisotropy,
                   Float(inputs.traits >> Trait::microfacet_shift)} {}

  void add_all() {
    bsdf_.passed = grey<Float>(1 - point_.alpha);
    const Bool is_lab = inputs_.has(Trait::lab);
    const Bool is_conductor = inputs_.has(Trait::conductor);
    if (any(is_lab)) add_lab(is_lab);
    if (any(is_conductor)) add_conductor(is_conductor);
    if (!all(is_lab || is_conductor)) add_surface(!(is_lab || is_conductor));
    const Bool is_glass = max(max_component(glass_reflected_), max_component(glass_refracted_)) > 0;
    if (const Bool is_thin = is_glass && inputs_.has(Trait::thin); any(is_thin)) add_pane(is_thin);
    if (const Bool is_solid = is_glass && !inputs_.has(Trait::thin); any(is_solid))
      add_glass(is_solid);
  }

 private:
  static Color at_most_white(Color color) { return (1 / max(max_component(color), 1)) * color; }

  /// The largest factor, up to 1, by which `extra` fits on top of `base` in every channel.
  static Float fitting_factor(Color base, Color extra) {
    const auto channel = [](Float used, Float wanted) {
      return select(wanted > 0, max(1 - used, 0) / wanted, 1);
    };
    return min(min(channel(base.r, extra.r), channel(base.g, extra.g)),
               min(channel(base.b, extra.b), 1));
  }

  /// What is left of light that keeps bouncing among facets of this reflectance.
  static Float multiscatter_color(Float f0, MicrofacetAlbedo<Float> mean) {
    const Float fresnel = f0 + (1 - f0) * (1.0F / 21);
    return square(fresnel) * mean.total / (1 - fresnel * (1 - mean.total));
  }

  /// Under a real coat, light bounces between it and the base, which deepens the base's colour.
  static Color under_coat(Color base, Float index) {
    const Float returned =
        0.668F + 0.0636F * index + (0.71F - 1.44F / index) / index;  // Egan and Hilgeman
    const auto channel = [&](Float c) { return c * (1 - returned) / (1 - c * returned); };
    return {channel(base.r), channel(base.g), channel(base.b)};
  }

  Facets<Float> facets() const { return roughness_.facets(); }

  /// A mirror where it is smooth. Elsewhere it is sampled by `weight`.
  template <class Closure>
  void add_reflection(Bool active, const Closure& closure, Color reflectance, Float weight) {
    const Bool is_smooth = closure.facets.is_smooth();
    bsdf_.mirrored += select(active && is_smooth, reflectance, {});
    weight = select(active && !is_smooth, weight, 0);
    bsdf_.add(closure, weight);
    bsdf_.glossy_weight += weight;
    bsdf_.glossy_alpha = closure.facets.alpha_x;
  }

  /// `color` is that of the light which facets of this albedo lose after one bounce. Sets it in the
  /// closure, and returns its weight.
  Float set_multiscatter(Multiscatter<Float>& closure, Color color, MicrofacetAlbedo<Float> albedo,
                         MicrofacetAlbedo<Float> mean) const {
    const Bool has_it = !facets().is_smooth() && mean.total <= 0.9999F;
    closure.multiscatter = select(has_it, (1 - albedo.total) / (1 - mean.total), 0) * color;
    return select(has_it, (1 - albedo.total) * max_component(color), 0);
  }

  /// The lab's colours often add up to more than 1. They are brought under it by factors common to
  /// all three channels, the highlight first, so that each keeps its hue.
  void add_lab(Bool active) {
    const Color diffuse = max(grey<Float>(1) - point_.transparent, {}) * point_.diffuse;
    const Color others = diffuse + inputs_.mirror + point_.transparent;
    const Float scale = select(active, point_.alpha / max(max_component(others), 1), 0);
    bsdf_.add(Diffuse<Float>{scale * diffuse}, scale * max_component(diffuse));
    bsdf_.mirrored = scale * inputs_.mirror;
    glass_reflected_ = glass_refracted_ = scale * point_.transparent;

    active = active && max_component(inputs_.specular) > 0 && max_component(others) <= 1;
    if (!any(active)) return;
    const Color specular =
        (point_.alpha * fitting_factor(others, inputs_.specular)) * inputs_.specular;
    add_reflection(active, Microfacet<Float>{facets(), specular, grey<Float>(1)}, specular,
                   max_component(specular));
    Multiscatter<Float> rest{.roughness = roughness_};
    const Float weight = set_multiscatter(rest, specular, albedo(), mean_albedo());
    bsdf_.add(rest, select(active, weight, 0));
  }

  void add_conductor(Bool active) {
    const RoughConductor<Float> closure{
        facets(), base_.share * point_.diffuse,
        gather(scene_.conductors.data(), select(active, inputs_.conductor, 0U))};
    const Color reflectance = closure.reflectance(cosine_);
    add_reflection(active, closure, reflectance, max_component(reflectance));
  }

  /// A real coat follows Fresnel's law, which at 60° reflects a quarter more than Schlick's form.
  /// Returns that excess, which the base must go without.
  Float add_varnish(Bool active, Float share, Float weight) {
    const Float root = min(sqrt(inputs_.coat_reflectance), 0.999F);
    const Color index = grey<Float>((1 + root) / (1 - root));
    const RoughConductor<Float> closure{facets(), grey<Float>(share), {index}};
    const Color reflectance = closure.reflectance(cosine_);
    add_reflection(active, closure, reflectance, weight);
    const Float by_schlick = schlick(grey<Float>(inputs_.coat_reflectance), cosine_).r;
    return select(active, max(reflectance.r / share - by_schlick, 0), 0);
  }

  /// glTF's metal and dielectric, of which the dielectric is part glass and part coated diffuse.
  void add_surface(Bool active) {
    const Color tint = at_most_white(point_.transparent);
    const Float metal = base_.share * point_.metallic;
    const Float dielectric = base_.share - metal;
    const Float opaque = dielectric * (1 - max_component(tint));
    const Color base = at_most_white(point_.diffuse);
    glass_reflected_ = select(active, grey<Float>(dielectric - opaque), glass_reflected_);
    glass_refracted_ =
        select(active, dielectric * select(inputs_.has(Trait::tints_glass), base * tint, tint),
               glass_refracted_);
    active = active && metal + opaque > 0;
    if (!any(active)) return;

    const Float coat = max_component(base_.dielectric_f0);
    const Float coated = opaque * base_.specular;
    const Color f0 =
        (1 / max(metal + coated, 1e-30F)) * (metal * base_.metal_f0 + coated * base_.dielectric_f0);
    const MicrofacetAlbedo<Float> albedo = this->albedo();
    const MicrofacetAlbedo<Float> mean = mean_albedo();
    const Microfacet<Float> gloss{facets(), grey<Float>(metal + coated), f0};
    const Float gloss_weight = (metal + coated) * albedo.with_schlick(max_component(f0));
    const Bool is_coated = active && inputs_.has(Trait::coated);
    const Bool is_varnish = is_coated && metal == 0 && coat > 0 && base_.specular == 1 &&
                            coat == inputs_.coat_reflectance;
    add_reflection(active && !is_varnish, gloss, gloss.reflectance(cosine_), gloss_weight);
    const Float over_schlick = any(is_varnish) ? add_varnish(is_varnish, opaque, gloss_weight) : 0;

    const auto bounced = [&](Float reflectance) {
      return select(inputs_.has(Trait::loses_multiscatter), 0,
                    multiscatter_color(reflectance, mean));
    };
    Multiscatter<Float> rest{.roughness = roughness_,
                             .coat_f0 = coat,
                             .coat_multiscatter = bounced(coat),
                             .coat_strength = base_.specular};
    const Color of_metal{bounced(base_.metal_f0.r), bounced(base_.metal_f0.g),
                         bounced(base_.metal_f0.b)};
    const Float weight = set_multiscatter(
        rest, metal * of_metal + grey<Float>(coated * rest.coat_multiscatter), albedo, mean);
    const Float let_in = opaque * max(rest.let_through(albedo) - over_schlick, 0);
    const Color lit_base =
        (let_in * (1 - base_.transmitted_share)) *
        (any(is_coated) ? select(is_coated, under_coat(base, inputs_.refraction_index), base)
                        : base);
    rest.base = (1 / max(rest.let_through(mean), 1e-6F)) * lit_base;
    bsdf_.add(rest, select(active, weight + max_component(lit_base), 0));
    if (!any(base_.transmitted_share > 0)) return;
    const Translucent<Float> through{let_in * base_.transmitted};
    const Float through_weight = select(active, max_component(through.color), 0);
    bsdf_.add(through, through_weight);
    bsdf_.transmission_weight += select(base_.is_two_sided, through_weight, 0);
  }

  /// Gives glass the reflectance of its layers, where it alone would have `fresnel`. Rough glass
  /// takes the change at `wo` for all of its facets.
  [[gnu::noinline]] void apply_layers_to_glass(Bool active, const Float& fresnel,
                                               const Float& outer_cosine) {
    const Color change = (1 - schlick(Color{}, outer_cosine).r) *
                         (base_.dielectric_f0 - grey<Float>(inputs_.coat_reflectance));
    const Color reflectance =
        base_.specular * min(max(grey<Float>(fresnel) + change, {}), grey<Float>(1));
    active = active && fresnel < 1;
    glass_reflected_ *= select(active, (1 / fresnel) * reflectance, grey<Float>(1));
    glass_refracted_ *=
        select(active, (1 / (1 - fresnel)) * (grey<Float>(1) - reflectance), grey<Float>(1));
  }

  /// The lab's glass is polished, whatever its highlight.
  Bool has_rough_glass() const { return !inputs_.has(Trait::lab) && !facets().is_smooth(); }

  template <class Closure>
  void add_rough_glass(Bool active, const Closure& closure) {
    const Float weight = select(
        active, min(max(max_component(glass_reflected_), max_component(glass_refracted_)), 1), 0);
    bsdf_.add(closure, weight);
    bsdf_.transmission_weight += weight;
  }

  void add_pane(Bool active) {
    Float fresnel = thin_reflectance(cosine_, inputs_.refraction_index);
    if (const Bool is_layered = active && inputs_.has(Trait::layered); any(is_layered)) {
      fresnel = select(is_layered, max(fresnel, 1e-6F), fresnel);  // A soap film has no glass.
      apply_layers_to_glass(is_layered, fresnel, cosine_);
    }
    const Bool is_rough = active && has_rough_glass() && inputs_.refraction_index != 1;
    bsdf_.mirrored += select(active && !is_rough, fresnel * glass_reflected_, {});
    bsdf_.passed += select(active && !is_rough, (1 - fresnel) * glass_refracted_, {});
    if (!any(is_rough)) return;
    const Float gain = 1 / albedo().total;
    add_rough_glass(is_rough, RoughPane<Float>{facets(), fresnel, gain * glass_reflected_,
                                               gain * glass_refracted_});
  }

  void add_glass(Bool active) {
    const Float eta = bsdf_.eta;
    bsdf_.passed += select(active && eta == 1, glass_refracted_, {});
    const Bool is_smooth = active && eta != 1 && !has_rough_glass();
    const auto [fresnel, wi] = refract(-bsdf_.at.wo, {0, 0, 1}, eta);
    if (const Bool is_layered = active && fresnel > 0 && inputs_.has(Trait::layered);
        any(is_layered))
      apply_layers_to_glass(is_layered, fresnel, min(cosine_, -wi.z));
    bsdf_.mirrored += select(is_smooth, fresnel * glass_reflected_, {});
    bsdf_.refracted = select(is_smooth, (1 - fresnel) * glass_refracted_, {});
    bsdf_.refracted_wi = wi;

    const Bool is_rough = active && eta != 1 && has_rough_glass();
    if (!any(is_rough)) return;
    // Scaling by the albedo restores the energy, though not reciprocally (Turquin, 2019).
    const Float mean_roughness =
        sqrt(sqrt(0.5F * (square(facets().alpha_x) + square(facets().alpha_y))));
    const Float gain = select(inputs_.has(Trait::loses_multiscatter) || roughness_.model != 0, 1,
                              1 / scene_.albedos.dielectric(cosine_, mean_roughness, eta));
    add_rough_glass(is_rough, RoughDielectric<Float>{facets(), eta, gain * glass_reflected_,
                                                     gain * glass_refracted_});
  }

  MicrofacetAlbedo<Float> albedo() const {
    return scene_.albedos.reflection(bsdf_.at.wo, roughness_);
  }
  MicrofacetAlbedo<Float> mean_albedo() const {
    return scene_.albedos.average_reflection(roughness_);
  }

  const Scene& scene_;
  const BsdfInputs<Float>& inputs_;
  const BasicMaterialPoint<Float>& point_;
  const BaseLayer<Float>& base_;
  Bsdf<Float>& bsdf_;
  Float cosine_;
  Roughness<Float> roughness_;
  Color glass_reflected_, glass_refracted_;
};

}  // namespace lancer::kernel
