#pragma once

#include "formats/pbrt/names.h"
#include "formats/pbrt/statements.h"
#include "math/affine.h"

namespace lancer::pbrt {

using CoordinateSystems = Names<Affine>;

/// If `statement` is one that changes the current transform, applies it.
bool read_transform(const Statement& statement, CoordinateSystems& named, Affine& current);

void require_invertible(const Affine& transform, const Tokens& tokens, const Token& at);

}  // namespace lancer::pbrt
