#pragma once

#include <span>

#include "scene/description.h"

namespace lancer {

/// Makes a ball of each point, and returns a group of them that nothing places yet. `colors` and
/// `radii` have one for each point, or none. Without radii, neighbours about touch.
scene::ObjectId add_point_cloud(std::span<const Vec3> points, std::span<const Rgba> colors,
                                std::span<const float> radii, scene::Description& scene);

}  // namespace lancer
