#pragma once

#include "formats/pbrt/statements.h"

namespace lancer::pbrt {

/// Gives each list of parameters the scene's version, and the `ColorSpace` and the defaults from
/// `Attribute` that are in force where it stands.
void inherit_parameters(ParsedScene& scene);

}  // namespace lancer::pbrt
