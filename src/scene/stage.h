#pragma once

#include <optional>
#include <vector>

#include "scene/traverse.h"

namespace lancer::scene {

/// A scene's cameras and lights, in world space.
struct Stage {
  std::optional<View> view;  ///< From its last camera.
  std::vector<Light> lights;
  std::vector<Placed> light_objects;  ///< One for each of `lights`.
  bool has_emitter = false;
};

Stage find_stage(const Description& scene);

/// What the camera sees in place of the scene's background and environment.
enum class Backdrop : uint8_t {
  none,
  plain,
  floor,  ///< The colour of the floor, so that it has no horizon.
};

/// What a picture is lit by: the lights of a scene, or those that it is given for want of any.
struct Lighting {
  std::vector<Light> lights;  ///< In world space.
  Backdrop backdrop = Backdrop::none;
  Vec3 up{0, 0, 1};
  Rgb backdrop_albedo;  ///< Of the floor too.
  /// In sRGB: a backdrop that no floor can show, such as pure white, and that is laid in
  /// afterwards.
  std::optional<Rgb> painted_backdrop;
  /// Lights in candela and lux, and photographed skies, can be thousands of times too bright or too
  /// dark for a picture. This makes up for that.
  float metered_gain = 1;
};

}  // namespace lancer::scene
