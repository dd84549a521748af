#pragma once

#include "scene/material.h"

namespace lancer::mitsuba {

/// Mitsuba's rough coat loses the light that would bounce twice among its facets, each time that
/// the base sends light up to it. Ours keeps that light. This is the factor on a base of the
/// colour `base` that makes it as dark.
Rgb rough_coat_darkening(const scene::Material& plastic, Rgb base);

/// The base that shows as this colour under a real coat, which deepens it.
Rgb base_under_varnish(Rgb shown, double index);

}  // namespace lancer::mitsuba
