#pragma once

#include "render/setup.h"

// Overtime is what pixels on small lights get past a schedule's usual limit. They are too few to be
// worth fresh photons for each pass, so those only change when the samples have doubled.

namespace lancer::render {

inline bool is_overtime(const Schedule& schedule, uint32_t sample) {
  return schedule.favours_small_lights && sample >= schedule.max_samples;
}

}  // namespace lancer::render
