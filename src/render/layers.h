#pragma once

#include "render/setup.h"
#include "render/tiles.h"

namespace lancer::render {

class Renderer;

/// The names of a layer's channels, with its image.
Layer named_layer(LayerKind kind, Image image);

/// A layer from the first hit of one ray through the centre of each pixel.
Layer first_hit_layer(LayerKind kind, const Renderer& renderer);

}  // namespace lancer::render
