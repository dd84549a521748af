#pragma once

#include <vector>

#include "math/bounds.h"
#include "scene/camera.h"
#include "scene/light.h"

namespace lancer::scene {

/// A three-quarter view from above that holds all of `subject`, with a small margin.
View frame_whole(Camera camera, const Bounds& subject, Vec3 up);

/// Key, fill, rim and ambient lights, arranged around the view.
std::vector<Light> studio_lights(const View& view);

}  // namespace lancer::scene
