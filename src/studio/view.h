#pragma once

#include <optional>

#include "scene/shot.h"
#include "studio/framing.h"

// From the camera that a scene holds, or lacks, to the view that it is rendered from.

namespace lancer::studio {

struct ViewOverrides {
  std::optional<ImageSize> size;
  std::optional<Vec3> eye, target, up;
  std::optional<double> field_of_view;
  /// Frames the whole from this side, whatever camera there is: x is right, y the back and z up.
  std::optional<Vec3> side;
  bool orthographic = false;
  /// These two come from a shot, and mean what they do in a `scene::Framing`.
  Vec3 shift;
  double zoom = 1;
  friend bool operator==(const ViewOverrides&, const ViewOverrides&) = default;
};

/// What the overrides leave open is taken from a shot.
ViewOverrides with_framing(ViewOverrides overrides, const scene::Framing& framing);

/// Where a view looks from. `up` has length 1.
scene::Orbit orbit_of(const scene::View& view, Vec3 up);

/// With the shot's depth of field, if it has one and its focus is in front of the camera.
scene::View focused(scene::View view, const scene::Shot& shot);

/// Where camera rays may start. Empty for a view that is yet to be framed, from outside.
Bounds viewpoint_bounds(const std::optional<scene::View>& own, const ViewOverrides& overrides);

/// The point of the view's axis that it is taken to be about.
Vec3 target_of(const scene::View& view, const Bounds& subject);

/// The scene's view, or else one that shows all of `subject`, with the overrides applied.
/// Throws `Error` if the eye ends up on the target.
scene::View choose_view(const std::optional<scene::View>& own, const ViewOverrides& overrides,
                        const Subject& subject);

/// The view after the scene has turned anticlockwise by `angle` in front of it, about the upright
/// line through its target.
scene::View turned(scene::View view, const Bounds& subject, double angle);

}  // namespace lancer::studio
