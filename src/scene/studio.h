#pragma once

#include <vector>

#include "scene/description.h"
#include "scene/framing.h"

namespace lancer::scene {

inline constexpr Material floor_material{.diffuse = {0.74F, 0.745F, 0.76F}};

/// For a scene that has no light: key, fill, rim and ambient lights, arranged around the view.
std::vector<Light> plain_lights(const View& view);

/// For a model: a large softbox over the viewer's left shoulder, in a room with a white ceiling and
/// a few dark and bright panels for metal and glass to show. They light the floor evenly.
std::vector<Light> soft_lights(const View& view, Vec3 top, Mode mode);

}  // namespace lancer::scene
