#pragma once

#include "document.h"

namespace lancer::cad {

/// Meshes each part once, however often it is placed. Throws `std::runtime_error` if there is no
/// surface to see.
void add_parts(const Document& document, Assembly& assembly);

}  // namespace lancer::cad
