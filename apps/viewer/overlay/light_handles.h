#pragma once

#include "model/workspace.h"

namespace lancer::viewer {

/// Where a light is drawn and grabbed. A directional one is on a sphere around the subject.
struct LightHandle {
  size_t index = 0;  ///< In the stage's lights.
  Vec3 position;
};

std::vector<LightHandle> light_handles(const Workspace& workspace);
/// The handle of the selected light, or else of the one that is most worth moving.
std::optional<LightHandle> chosen_handle(const Workspace& workspace);
/// The size of the scene, as far as handles go.
double handle_reach(const Workspace& workspace);

/// Moves a light so that its handle is on `ray`; one that has a position goes to `point`.
void move_light(Workspace& workspace, const LightHandle& handle, const Ray& ray, Vec3 point);

}  // namespace lancer::viewer
