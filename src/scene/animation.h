#pragma once

#include "scene/description.h"

namespace lancer::scene {

/// The scene as its key frames and rigs have it at a frame. Without one, or without keys, it is
/// unchanged.
Description posed(Description scene, std::optional<double> frame);

/// The frame of the last key; 0 if there is none.
double last_key_time(const Description& scene);

/// Whether key frames move anything but lights and cameras.
bool moves_shapes(const Description& scene);

}  // namespace lancer::scene
