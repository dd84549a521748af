#pragma once

#include <bit>

#include "render/path_tracers.h"

// Overtime is what pixels on small lights get past a schedule's usual limit. They are too few to be
// worth fresh photons for each pass, so those only change when the samples have doubled.

namespace lancer::render {

inline bool is_overtime(const Schedule& schedule, uint32_t sample) {
  return schedule.favours_small_lights && sample >= schedule.max_samples;
}

/// As `PathTracers::prepare`, for samples that may be in overtime.
inline void prepare(PathTracers& tracers, const Schedule& schedule, uint32_t first, uint32_t end) {
  if (is_overtime(schedule, first)) {
    tracers.prepare(std::bit_floor(first), std::bit_floor(first) + 1);
  } else {
    tracers.prepare(first, end);
  }
}

}  // namespace lancer::render
