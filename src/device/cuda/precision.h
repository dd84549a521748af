#pragma once

#include "device/cuda/kernels/job.h"

namespace lancer::cuda {

/// Floats wherever they have digits enough. `bounds` are of all that is finite.
Precision precision_for(const Scene& scene, const Bounds& bounds);

/// For `Geometry::max_float_offset`.
double max_float_offset(const Scene& scene, const Bounds& bounds);

}  // namespace lancer::cuda
