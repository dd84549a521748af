#pragma once

#include <span>
#include <vector>

#include "math/vector.h"

namespace lancer::render {

/// For each point, the width of a cluster of about a dozen that it is in.
std::vector<double> cluster_widths(std::span<const Vec3> points);

}  // namespace lancer::render
