#pragma once

#include <limits>

#include "kernel/camera.h"

namespace lancer::kernel {

/// How direct light is found. Each alone gives the same picture, with more noise than both.
enum class Strategy : uint8_t { both, lights, materials };

struct PathSettings {
  int max_bounces = std::numeric_limits<int>::max();
  Strategy strategy = Strategy::both;
  bool has_roulette = true;
  uint64_t seed = 0;
  PixelFilter filter;
};

}  // namespace lancer::kernel
