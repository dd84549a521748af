#pragma once

#include "kernel/bsdf/closure_maker.h"

namespace lancer::kernel {

/// For a ray that travels along `direction`. `index_shift` is that of its `Wavelength`.
template <class Real, class Float = FloatOf<Real>>
[[gnu::noinline, gnu::flatten]] Bsdf<Float> make_bsdf(
    const Scene& scene, const BsdfInputs<Float>& inputs, const BasicInteraction<Real>& surface,
    const Vector3<Real>& direction, const std::type_identity_t<Float>& index_shift = 0) {
  // On a seam at 0, rounding would choose the frames of walls, and devices would part ways.
  constexpr float seam = -0.13F;
  // Lambert's law does not depend on where the path came from, even from behind the normal.
  Basis3<Float> frame =
      basis_around(cast<Float>(select(inputs.has(Trait::lambertian), surface.normal,
                                      surface.normal_facing(direction))),
                   seam);
  const auto incidence = [&] {
    Vector3<Float> wo = frame.to_local(cast<Float>(-direction));
    wo.z = max(wo.z, 1e-7F);
    return Incidence<Float>{frame, wo, &scene.albedos};
  };
  Bsdf<Float> bsdf(incidence());
  BaseLayer<Float> base = bare_base(inputs);
  if (any(inputs.has(Trait::layered))) {
    const Layers<Float> layers = layers_of(scene, inputs, surface, frame);
    bsdf.at = incidence();
    add_layers(layers, base, bsdf);
  }
  const Mask<Float> transmits = max_component(inputs.point.transparent) > 0;
  if (any(transmits))
    bsdf.eta = select(transmits, Float(relative_index(scene, surface, index_shift)), 1);
  ClosureMaker(scene, inputs, base, bsdf).add_all();
  return bsdf;
}

/// The ray that a sample sends on. One that passes keeps every digit of its direction.
template <class Real>
inline Ray3<Real> spawn_ray(const BasicInteraction<Real>& surface, Vector3<Real> incoming,
                            const BsdfSample<FloatOf<Real>>& sample) {
  const Vector3<Real> wi = normalize_or(cast<Real>(sample.wi), incoming);
  return surface.spawn_ray(select(sample.is_passed, incoming, wi),
                           select(sample.is_transmitted, Real(-1), 1));
}

}  // namespace lancer::kernel
