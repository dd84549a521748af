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

/// A mix keeps its own alpha and emission, and takes the rest from the part that it chose.
template <class Real, class Float = FloatOf<Real>>
[[gnu::noinline, gnu::flatten]] void join_whole(const Scene& scene,
                                                const BasicInteraction<Real>& surface,
                                                const UIntOf<Real>& whole, Mask<Real> is_part,
                                                BsdfInputs<Float>& inputs) {
  constexpr uint32_t own = Trait::emissive;
  for_each_distinct(whole, is_part, [&](uint32_t i, Mask<Float> has_it) {
    const Material& material = scene.materials[i];
    inputs.point.alpha *= select(has_it, MapReader(scene, surface, has_it).alpha(material), 1);
    inputs.traits = select(has_it, (inputs.traits & ~own) | (material.traits & own), inputs.traits);
  });
}

/// `side` is the material of one side of the surface.
template <class Real, class Float = FloatOf<Real>>
inline BsdfInputs<Float> bsdf_inputs(const Scene& scene, const BasicInteraction<Real>& surface,
                                     UIntOf<Real> side) {
  const UIntOf<Real> material = select(side == surface.material, surface.part, side);
  BsdfInputs<Float> inputs =
      look_up_each(material, [&](uint32_t i) { return untextured_inputs(scene.materials[i]); });
  for_each_distinct(material, inputs.has(Trait::textured), [&](uint32_t i, Mask<Float> has_it) {
    assign_if(has_it, inputs.point, material_at(scene, scene.materials[i], surface, has_it));
  });
  if (scene.has_mixes) join_whole(scene, surface, side, material != side, inputs);
  return inputs;
}

}  // namespace lancer::kernel
