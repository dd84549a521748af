#pragma once

#include <vector>

#include "render/setup.h"

namespace lancer::render {

/// For each pixel, how many samples it takes to find the lights that fill only a little of it: 0,
/// or a power of two. Until a sample has hit one, the film shows no sign of them.
///
/// They are emitters and suns, seen directly, in mirrors or through glass. In all they get no more
/// than a small share of what the render may take.
std::vector<uint32_t> samples_for_small_lights(const Setup& setup);

}  // namespace lancer::render
