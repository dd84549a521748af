#pragma once

#include <optional>

#include "scene/material.h"

namespace lancer::scene {

enum class LightKind : uint8_t { ambient, directional, point, spot, environment };

/// Its position and direction are in the space of the object that places it.
struct Light {
  LightKind kind = LightKind::point;
  Rgb color = white;
  Vec3 position;
  Vec3 direction{0, 0, -1};  ///< The way the light travels.
  double radius = 0;
  /// The side of the grid of shadow rays. Absent: enough for a smooth penumbra.
  std::optional<int> sampling;
  double cutoff = radians(45);  ///< A spot's half-angle.
  double soft_edge = 0;         ///< The angle inside the cutoff over which a spot fades.
  /// It fades as a fourth power, as in pbrt-v3, and not by smoothstep.
  bool has_quartic_edge = false;
  double spot_exponent = 0;
  Vec3 attenuation{1, 0, 0};            ///< Constant, linear, quadratic.
  std::shared_ptr<const Bitmap> image;  ///< An environment without one is uniform.
  /// Of an environment that is only a disc around its +Z, as a far softbox is.
  std::optional<double> disc_radius;
  bool is_room = false;  ///< The studio's environment, which is filtered and not sampled.
  Basis frame{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  constexpr bool has_position() const {
    return kind == LightKind::point || kind == LightKind::spot;
  }
  constexpr bool has_direction() const {
    return kind == LightKind::directional || kind == LightKind::spot;
  }
  friend bool operator==(const Light&, const Light&) = default;
};

struct Fog {
  FogKind kind = FogKind::off;
  Rgb color;
  double start = 0, end = 1;
  double density = 1;
  friend bool operator==(const Fog&, const Fog&) = default;
};

/// As in OpenGL.
struct LightModel {
  bool local_viewer = true;
  bool two_sided = true;
  friend bool operator==(const LightModel&, const LightModel&) = default;
};

}  // namespace lancer::scene
