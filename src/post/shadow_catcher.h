#pragma once

#include "render/setup.h"

namespace lancer::post {

/// A shadow catcher: takes the background and the studio's floor out of a finished picture, and
/// leaves the shadow on the floor as black with some alpha. Pixels that the scene covers wholly
/// keep their colour.
///
/// The floor is traced like any other, which needs no special material in the kernel. Its open
/// colour is known, so how much darker a pixel is tells the shadow.
void remove_background(const render::Setup& setup, Image& image);

}  // namespace lancer::post
