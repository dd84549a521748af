#pragma once

#include "math/bounds.h"
#include "scene/description.h"

namespace lancer::scene {

/// The scene as its key frames and rigs have it at a frame. Without one, or without keys, it is
/// unchanged.
Description posed(Description scene, std::optional<double> frame);

/// The frame of the last key; 0 if there is none.
double last_key_time(const Description& scene);

/// Whether key frames move anything but lights and cameras.
bool moves_shapes(const Description& scene);

/// The view after the scene has turned anticlockwise by `angle` in front of it, about the upright
/// line through its target.
View turned(View view, const Bounds& subject, double angle);

}  // namespace lancer::scene
