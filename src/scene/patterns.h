#pragma once

#include "scene/texture.h"

// What each kind of texture starts as, and which of a map's fields it reads.

namespace lancer::scene {

/// As a colour, wood and marble have their natural colours. All else goes from black to white.
inline TextureMap pattern_map(Pattern pattern, bool holds_color) {
  TextureMap map{.linear_filter = true,
                 .holds_color = holds_color,
                 .pattern = pattern,
                 .space = TextureSpace::object};
  if (pattern == Pattern::product) map.first = {white};
  if (holds_color && pattern == Pattern::wood) {
    map.first = {{0.52F, 0.31F, 0.13F}};
    map.second = {{0.25F, 0.12F, 0.042F}};
  } else if (holds_color && pattern == Pattern::marble) {
    map.first = {{0.84F, 0.83F, 0.8F}};
    map.second = {{0.16F, 0.17F, 0.19F}};
  }
  return map;
}

constexpr bool has_two_colors(Pattern pattern) {
  return pattern != Pattern::image && pattern != Pattern::ramp;
}

constexpr bool has_amount(Pattern pattern) {
  return pattern == Pattern::mix || pattern == Pattern::ramp;
}

constexpr bool has_veins(Pattern pattern) {
  return pattern == Pattern::wood || pattern == Pattern::marble;
}

constexpr bool has_octaves(Pattern pattern) {
  return pattern == Pattern::noise || has_veins(pattern);
}

inline constexpr int max_octaves = 12;

/// Whether it looks at where it is, and not only at its inputs.
inline bool has_place(const TextureMap& map) {
  return map.pattern == Pattern::ramp
             ? !map.amount.map
             : map.pattern != Pattern::mix && map.pattern != Pattern::product;
}

}  // namespace lancer::scene
