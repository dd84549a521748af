#pragma once

#include "formats/mitsuba/plugin.h"
#include "scene/description.h"

namespace lancer::mitsuba {

/// The first sensor's filter and sample count become the scene's defaults.
scene::Object read_sensor(const Plugin& sensor, scene::Description& description);

}  // namespace lancer::mitsuba
