#pragma once

#include <optional>
#include <vector>

#include "math/bounds.h"
#include "scene/studio.h"
#include "scene/traverse.h"

// From the cameras and lights that a scene holds, or lacks, to those that it is rendered with.

namespace lancer::scene {

struct ViewOverrides {
  std::optional<ImageSize> size;
  std::optional<Vec3> eye, target, up;
  std::optional<double> field_of_view;
  /// Frames the whole from this side, whatever camera there is: x is right, y the back and z up.
  std::optional<Vec3> side;
  bool orthographic = false;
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
                 const Subject& subject);

/// What the camera sees in place of the scene's background and environment.
enum class Backdrop : uint8_t {
  none,
  plain,
  floor,  ///< The colour of the floor, so that it has no horizon.
};

struct Lighting {
  std::vector<Light> lights;  ///< In world space.
  Backdrop backdrop = Backdrop::none;
  Vec3 up{0, 0, 1};
  /// Models give their lights in candela and lux, which can be thousands of times too bright for a
  /// picture. This brings them down if so.
  float metered_gain = 1;
};

struct LightingOptions {
  Mode mode = Mode::classic;
  std::optional<Vec3> up;
  bool no_studio = false;
};

/// The scene's lights, or the studio's if it has none. Emitters count, except in a model.
Lighting choose_lighting(const Description& scene, const Stage& stage, const View& view,
                         const Bounds& subject, const LightingOptions& options);

}  // namespace lancer::scene
