#pragma once

#include "device/cuda/kernels/job.h"

namespace lancer::cuda {

/// Floats wherever they give the picture that doubles would. `bounds` are of all that is finite.
Precision precision_for(const Scene& scene, const Bounds& bounds);

}  // namespace lancer::cuda
