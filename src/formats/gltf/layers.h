#pragma once

#include "formats/gltf/textures.h"

// The extensions that add lobes to a material, or reshape those that it has.

namespace lancer::gltf {

/// It comes after the material's glass has been read.
void read_layers(Json entry, Textures& textures, scene::Material& material);

/// All of that extension but its diffuse colour.
void read_specular_glossiness(Json extension, Textures& textures, scene::Material& material);

/// From the first three of a list of numbers.
Rgb color_or(Json list, Rgb otherwise);

/// From 0 to 1.
float share_or(Json value, double otherwise);

}  // namespace lancer::gltf
