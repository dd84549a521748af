#pragma once

#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

class Renderer;

/// Those of `wanted` that a path render's film has: the albedo and the normal.
std::vector<Layer> guide_layers(const Film& film, const std::set<LayerKind>& wanted);

/// A layer from the first hit of one ray through the centre of each pixel.
Layer first_hit_layer(LayerKind kind, const Renderer& renderer);

}  // namespace lancer::render
