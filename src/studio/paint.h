#pragma once

#include "scene/description.h"

namespace lancer::studio {

/// No paint reflects all of a channel, as a picker's white or tomato would. Light then bounces in a
/// hollow until it is as bright as the top, and the part loses its shape. This dims such colours to
/// those of the best pigments, and leaves middle tones, images, metal and glass as they are.
void use_real_paints(scene::Description& scene);

}  // namespace lancer::studio
