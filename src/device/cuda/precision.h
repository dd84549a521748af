#pragma once

#include "device/cuda/kernels/job.h"

namespace lancer::cuda {

/// Floats wherever they have digits enough. `bounds` are of all that is finite.
Precision precision_for(const Scene& scene, const Bounds& bounds);

}  // namespace lancer::cuda
