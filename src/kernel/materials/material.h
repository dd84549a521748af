#pragma once

#include "kernel/shapes/shape.h"
#include "math/color.h"

namespace lancer::kernel {

struct Material {
  Rgb diffuse, ambient, specular, mirror, transparent, absorption, emission;
  float exponent = 1;
  float refraction_index = 1;
  uint32_t color_map = none, bump_map = none;
  bool ambient_is_diffuse = true;

  constexpr bool is_clear() const { return !is_black(transparent); }
  constexpr bool has_maps() const { return color_map != none || bump_map != none; }
  friend bool operator==(const Material&, const Material&) = default;
};

/// The share of light that is left after `distance` inside the material, which may be infinite.
inline Rgb surviving(const Material& medium, double distance) {
  const auto channel = [&](float absorption) {
    return absorption == 0 ? 1 : std::exp(-absorption * static_cast<float>(distance));
  };
  return {channel(medium.absorption.r), channel(medium.absorption.g), channel(medium.absorption.b)};
}

}  // namespace lancer::kernel
