#pragma once

#include "formats/mitsuba/textures.h"

// Indices of refraction, which may be given by a substance's name.

namespace lancer::mitsuba {

inline constexpr double bk7_index = 1.5046, polypropylene_index = 1.49;

/// Stops with an error if it is unknown or out of range.
float checked_index(const Plugin& bsdf, std::string_view name, double otherwise);

/// The inside's over the outside's.
float relative_index(const Plugin& bsdf, double usual_inside);

scene::Conductor read_metal(const Plugin& bsdf, Textures& textures);

}  // namespace lancer::mitsuba
