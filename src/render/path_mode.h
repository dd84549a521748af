#pragma once

#include "render/scheduler.h"
#include "render/setup.h"

namespace lancer::render {

struct PathSamples {
  RenderState state;
  SamplingStatistics statistics;
  bool is_complete = false;  ///< Running out of time completes a render too.
};

PathSamples render_path(const Setup& setup, Control control);

}  // namespace lancer::render
