#pragma once

#include <string_view>

#include "scene/description.h"

namespace lancer::scene {

/// What an object is called in a .scn file: "Sphere", "Difference", "PointLight".
std::string_view kind_name(const Description& scene, ObjectId id);

}  // namespace lancer::scene
