#pragma once

#include "model/inspection.h"
#include "overlay/sketch.h"

// Each adds one kind of overlay to a sketch.

namespace lancer::viewer {

void sketch_lights(Sketch& sketch, const Workspace& workspace);
void sketch_selection(Sketch& sketch, const Workspace& workspace);

/// The scene's camera with its image plane and pixels, and the stored views.
void sketch_cameras(Sketch& sketch, const Workspace& workspace);
void sketch_camera_rays(Sketch& sketch, const job::Renderer& renderer);
/// At the surfaces under an even grid of the view's pixels.
void sketch_normals(Sketch& sketch, const job::Renderer& renderer, const scene::View& view);

/// Marks and normals are sized for `view`.
void sketch_inspection(Sketch& sketch, const Inspection& inspection, const scene::View& view);

}  // namespace lancer::viewer
