#pragma once

#include <functional>

#include "math/bounds.h"
#include "scene/camera.h"

namespace lancer::studio {

/// A longer lens than a scene's default, which distorts a part less.
inline constexpr double studio_field_of_view = radians(28);

/// What a view is to show.
struct Subject {
  Bounds bounds;  ///< Never empty. It may be loose.
  /// Its support function: the maximum of direction·p over its points, for a unit direction.
  std::function<double(Vec3 direction)> support_distance;
  Vec3 up{0, 0, 1};
  bool is_model = false;
};

/// All of a box, or a small one at the origin if that is empty.
Subject subject_in(const Bounds& bounds);

/// The upright cylinder that a subject sweeps as it turns about its middle.
Subject swept(const Subject& subject, Vec3 up);

/// To the right, to the back, and up. With +Z up, the front of a model faces -Y; with +Y, +Z.
Basis floor_plan(Vec3 up);

/// A view that holds all of the subject, with a small margin. Without a `side` of the floor plan to
/// look from, it is a three-quarter view from above.
scene::View frame_whole(scene::Camera camera, const Subject& subject, Vec3 up,
                        std::optional<Vec3> side);

}  // namespace lancer::studio
