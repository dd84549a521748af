#pragma once

#include "scene/description.h"

namespace lancer {

/// What a graph of textures comes down to: a colour, times at most one image.
struct Paint {
  Rgb color = white;
  std::optional<scene::TextureMap> map;
};

/// Sets a material's alpha, from a constant or an image.
inline void set_alpha(const Paint& alpha, scene::Material& material,
                      scene::Description& description) {
  material.alpha = std::clamp(average(alpha.color), 0.0F, 1.0F);
  if (alpha.map) material.alpha_map = description.texture_maps.add(*alpha.map);
}

}  // namespace lancer
