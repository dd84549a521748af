#pragma once

#include "kernel/bsdf/closures.h"
#include "kernel/bsdf/sheen.h"

// The closures that only layered materials have. They keep the contract of closures.h.

namespace lancer::kernel {

/// Lambert's law, on the far side.
template <class Float>
struct Translucent {
  Spectrum<Float> color;

  Scattering<Float> eval(const Incidence<Float>& at, Vector3<Float> wi) const {
    return Diffuse<Float>{color}.eval(at, -wi);
  }
  static Vector3<Float> sample(const Incidence<Float>& at, const ClosureSample<Float>& sample) {
    return -Diffuse<Float>::sample(at, sample);
  }
};

template <class Float>
struct Sheen {
  Spectrum<Float> color;
  Float roughness = 0;

  [[gnu::noinline, gnu::flatten]] Scattering<Float> eval(const Incidence<Float>& at,
                                                         const Vector3<Float>& wi) const {
    // At grazing angles the paper's fit returns more light than it gets.
    const Float excess =
        max(max(at.albedos->sheen(at.wo.z, roughness), at.albedos->sheen(wi.z, roughness)), 1);
    return {(charlie_sheen(at.wo, wi, roughness) * wi.z / excess) * color,
            select(wi.z > 0, Float(0.5 / pi), 0)};
  }
  static Vector3<Float> sample(const Incidence<Float>& /*at*/, const ClosureSample<Float>& sample) {
    return uniform_cone(sample.u, 1);
  }
};

/// A varnish of index 1.5, with a normal of its own.
template <class Float>
struct Clearcoat {
  static constexpr float f0 = 0.04F;

  Facets<Float> facets;
  Vector3<Float> normal;
  Float strength = 0;

  [[gnu::noinline, gnu::flatten]] Scattering<Float> eval(const Incidence<Float>& at,
                                                         const Vector3<Float>& wi) const {
    const Basis3<Float> own = basis_around(normal);
    const auto [value, pdf] =
        eval_reflection(facets, own.to_local(at.wo), own.to_local(wi),
                        [&](Float cosine) { return strength * schlick(grey<Float>(f0), cosine); });
    return {value, select(wi.z > 0, pdf, 0)};
  }
  [[gnu::noinline, gnu::flatten]] Vector3<Float> sample(const Incidence<Float>& at,
                                                        const ClosureSample<Float>& sample) const {
    const Basis3<Float> own = basis_around(normal);
    const Vector3<Float> wi =
        own.to_world(sample_reflection(facets, own.to_local(at.wo), sample.u));
    return select(wi.z > 0, wi, {});
  }
};

}  // namespace lancer::kernel
