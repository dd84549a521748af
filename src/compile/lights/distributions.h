#pragma once

#include <vector>

#include "kernel/sampler/distributions.h"

namespace lancer::compile {

/// Owns the arrays that `kernel::Distributions` views.
class Distributions {
 public:
  Distributions() = default;
  Distributions(int count, int cells);

  /// Until it is set, the caller may keep a number for each cell here.
  std::span<float> room(int which) {
    return std::span(sums_).subspan(size_t{1} * which * (cells_ + 1), cells_);
  }

  /// Returns the total of the weights. Threads may each set their own.
  double set(int which, std::span<const double> weights);

  kernel::Distributions view() const { return {cells_, sums_, ranges_, guides_}; }

 private:
  int cells_ = 0, ranges_ = 0;
  std::vector<float> sums_;
  std::vector<uint32_t> guides_;
};

}  // namespace lancer::compile
