#pragma once

#include "formats/mitsuba/plugin.h"
#include "scene/material.h"

namespace lancer::mitsuba {

/// How a texture is laid, from `to_uv` or from Mitsuba 0.5's scales and offsets.
scene::TextureMap read_mapping(const Plugin& texture);

/// What a bitmap does at its edges and between its texels.
void read_lookup(const Plugin& bitmap, scene::TextureMap& map);

}  // namespace lancer::mitsuba
