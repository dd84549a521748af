#pragma once

#include <optional>
#include <vector>

#include "math/bounds.h"
#include "scene/traverse.h"

// From the cameras and lights that a scene holds, or lacks, to those that it is rendered with.

namespace lancer::scene {

struct ViewOverrides {
  std::optional<ImageSize> size;
  std::optional<Vec3> eye, target, up;
  std::optional<double> field_of_view;
};

/// A scene's cameras and lights, in world space.
struct Stage {
  std::optional<View> view;  ///< From its last camera.
  std::vector<Light> lights;
  std::vector<Placed> light_objects;  ///< One for each of `lights`.
  bool has_emitter = false;
};

Stage find_stage(const Description& scene);

/// Where camera rays may start. Empty for a view that is yet to be framed, from outside.
Bounds viewpoint_bounds(const std::optional<View>& own, const ViewOverrides& overrides);

/// The point of the view's axis that it is taken to be about.
Vec3 target_of(const View& view, const Bounds& subject);

/// The scene's view, or else one that shows all of `subject`, with the overrides applied.
/// Throws `Error` if the eye ends up on the target.
View choose_view(const std::optional<View>& own, const ViewOverrides& overrides,
                 const Bounds& subject);

/// The scene's lights, or the studio's if it has neither a light nor an emitter.
std::vector<Light> choose_lights(const Stage& stage, const View& view);

}  // namespace lancer::scene
