#pragma once

#include "formats/mitsuba/textures.h"

namespace lancer::mitsuba {

/// The object of an emitter that is not on a shape, or nothing if it is left out.
std::optional<scene::Object> read_emitter(const Plugin& emitter, Textures& textures,
                                          scene::Description& description);

}  // namespace lancer::mitsuba
