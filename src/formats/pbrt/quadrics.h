#pragma once

#include <variant>

#include "formats/pbrt/parameters.h"
#include "scene/object.h"

namespace lancer::pbrt {

/// An exact shape with its frame, or else a fine mesh that is yet to be prepared.
using Quadric = std::variant<scene::Object, scene::Mesh>;

/// Absent if the shape is not a sphere, disk, cylinder, cone, paraboloid or hyperboloid.
std::optional<Quadric> read_quadric(Parameters& parameters);

}  // namespace lancer::pbrt
