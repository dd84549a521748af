#pragma once

#include <string_view>

#include "scene/mesh.h"

namespace lancer::mitsuba {

/// One of the meshes in the bytes of a .serialized file, yet to be prepared. Throws `Error` if the
/// file is broken or has no such mesh.
scene::Mesh read_serialized(std::string_view file, uint32_t index);

}  // namespace lancer::mitsuba
