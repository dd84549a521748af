#pragma once

#include "image/image.h"
#include "kernel/scene.h"

namespace lancer::viewer {

/// Whether OpenGL cannot read it as it is, and needs a small image of it.
bool needs_baking(const kernel::TextureMap& map);

/// How many tiles that image covers along each side.
double baked_tiles(const kernel::TextureMap& map);

/// One that is laid in space has no picture in (u, v), and gives its mean colour.
Image bake(const kernel::Scene& scene, uint32_t index);

/// From (u, v, 0) to the tiles of a map.
Affine tiles_from_uv(const kernel::TextureMap& map);

}  // namespace lancer::viewer
