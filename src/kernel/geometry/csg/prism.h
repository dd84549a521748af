#pragma once

#include <array>
#include <cstdint>

#include "math/vector.h"

namespace lancer::kernel {

/// Corners that follow each other along a prism's outlines, laid out to be tested at once.
struct alignas(32) OutlineRun {
  static constexpr uint32_t width = 32;

  std::array<double, width> x, y;
  /// A triangle of the wall from each corner to the next; `none` where an outline ends.
  std::array<uint32_t, width> walls;
  Vec2 center, half_size;
};

/// A mesh that is an outline, raised along one axis. Most of those in printed parts are.
struct Prism {
  uint32_t first_run = 0, run_count = 0;   ///< No runs: the mesh is no prism.
  uint32_t bottom_face = 0, top_face = 0;  ///< A triangle in the plane of each end.
  int axis = 2;
  double bottom = 0, top = 0;

  constexpr Vec2 across(Vec3 v) const { return {v[(axis + 1) % 3], v[(axis + 2) % 3]}; }
};

}  // namespace lancer::kernel
