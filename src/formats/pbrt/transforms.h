#pragma once

#include <map>
#include <string>

#include "formats/pbrt/tokens.h"
#include "math/affine.h"

namespace lancer::pbrt {

using CoordinateSystems = std::map<std::string, Affine, std::less<>>;

/// If `statement` is one that changes the current transform, reads and applies it.
bool read_transform(const Token& statement, Tokens& tokens, CoordinateSystems& named,
                    Affine& current);

}  // namespace lancer::pbrt
