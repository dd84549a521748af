#pragma once

#include "render/rendering.h"

namespace lancer::cli {

struct Timings {
  double load = 0, build = 0, render = 0, write = 0;
  double checkpoints = 0;  ///< A part of `render`.
};

std::string stats_text(const Timings& seconds, const render::Rendering& rendering);

}  // namespace lancer::cli
