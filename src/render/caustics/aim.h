#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "math/vector.h"

namespace lancer::render {

/// Where to send photons: a quadtree over each source's unit square, with a chance for each cell.
/// No cell has a chance of 0, so aiming changes the noise and never the limit.
class Aim {
 public:
  /// A place that is worth this much, known to within `size`.
  struct Hint {
    uint32_t source = 0;
    Vec2 place;
    double size = 0;
    double worth = 0;
  };

  struct Cell {
    uint32_t source = 0;
    Vec2 corner;
    double size = 1;
    double chance = 0;
  };

  Aim(size_t source_count, std::vector<Hint> hints);

  const Cell& pick(double u) const;

 private:
  void divide(const Cell& cell, std::span<Hint> hints);

  std::vector<Cell> cells_;
  std::vector<double> running_chances_;
};

}  // namespace lancer::render
