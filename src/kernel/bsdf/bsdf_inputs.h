#pragma once

#include "kernel/bsdf/material_point.h"

namespace lancer::kernel {

/// All that a BSDF is made from. Unlike a `Material`, it may differ from lane to lane.
template <class Float>
struct BsdfInputs {
  BasicMaterialPoint<Float> point;
  Spectrum<Float> specular, mirror;
  Float refraction_index = 1, coat_reflectance = 0;
  UIntOf<Float> conductor = none;
  UIntOf<Float> traits = 0;

  Mask<Float> has(uint32_t trait) const { return (traits & trait) != 0U; }
};

inline BsdfInputs<float> untextured_inputs(const Material& material) {
  return {untextured(material),      material.specular,  material.mirror, material.refraction_index,
          material.coat_reflectance, material.conductor, material.traits};
}

template <class Real, class Float = FloatOf<Real>>
inline BsdfInputs<Float> bsdf_inputs(const Scene& scene, const BasicInteraction<Real>& surface,
                                     UIntOf<Real> material) {
  BsdfInputs<Float> inputs =
      look_up_each(material, [&](uint32_t i) { return untextured_inputs(scene.materials[i]); });
  for_each_distinct(material, inputs.has(Trait::textured), [&](uint32_t i, Mask<Float> has_it) {
    assign_if(has_it, inputs.point, material_at(scene, scene.materials[i], surface, has_it));
  });
  return inputs;
}

}  // namespace lancer::kernel
