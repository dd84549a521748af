#pragma once

#include "kernel/integrator/path/guidance.h"

namespace lancer::kernel {

/// What the light samples and the scattered ray of a hit start from.
template <class Float>
struct ShadingPoint {
  const BasicInteraction<RealOf<Float>>& surface;
  const BsdfInputs<Float>& inputs;
  const Bsdf<Float>& bsdf;
  const LightSampleContext<Float>& context;
  const Guidance<Float>& guidance;
  Float distance;             ///< Along the path's ray.
  Float share = 1;            ///< What each branch counts for.
  GuideVertex<Float> vertex;  ///< They fill it in, for training.
};

}  // namespace lancer::kernel
