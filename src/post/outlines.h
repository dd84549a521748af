#pragma once

#include "render/setup.h"

namespace lancer::post {

/// Inks a finished picture's silhouettes and creases, and the borders between materials.
void draw_outlines(const render::Setup& setup, Image& image);

}  // namespace lancer::post
