#pragma once

#include "render/renderer.h"

namespace lancer::render {

/// Inks a finished picture's silhouettes and creases, and the borders between materials.
void draw_outlines(const Renderer& renderer, Image& image);

}  // namespace lancer::render
