#pragma once

#include "formats/pbrt/textures.h"

namespace lancer::pbrt {

/// An object with the light and its frame in the world, or nothing if it is left out.
std::optional<scene::Object> read_light(Parameters& parameters, const Affine& world_from_light,
                                        Textures& textures, scene::Description& description);

/// What `AreaLightSource` gives the shapes after it.
struct AreaLight {
  Rgb radiance;
  Id<scene::TextureMap> image;
  bool is_two_sided = false;
  /// Where a power is given, the radiance is that of a shape of area 1.
  std::optional<Token> power;
};

AreaLight read_area_light(Parameters& parameters, Textures& textures,
                          scene::Description& description);

}  // namespace lancer::pbrt
