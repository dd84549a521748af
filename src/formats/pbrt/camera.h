#pragma once

#include "formats/pbrt/parameters.h"
#include "scene/description.h"

namespace lancer::pbrt {

/// The camera and the film depend on each other, and may come in either order.
struct CameraStatements {
  Parameters camera, film;
  Affine world_from_camera;
};

/// What the film multiplies light by.
Rgb read_exposure(CameraStatements& statements);

/// Adds the camera. It warns of what is left of both lists, so it comes after `read_exposure`.
void add_camera(CameraStatements& statements, scene::Description& description);

}  // namespace lancer::pbrt
