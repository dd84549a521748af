#include "compile/lights/distributions.h"

#include <bit>
#include <numeric>

namespace lancer::compile {

Distributions::Distributions(int count, int cells)
    : cells_(cells),
      ranges_(static_cast<int>(std::bit_floor(cells / 8U + 1))),
      sums_(size_t{1} * count * (cells + 1)),
      guides_(size_t{1} * count * ranges_) {}

double Distributions::set(int which, std::span<const double> weights) {
  const double total = std::reduce(weights.begin(), weights.end());
  float* sums = room(which).data();
  double sum = 0;
  sums[0] = 0;
  for (int i = 0; i < cells_; ++i) {
    sum += total > 0 ? weights[i] / total : 1.0 / cells_;
    sums[i + 1] = static_cast<float>(sum);
  }
  sums[cells_] = 1;

  int cell = 0;
  const auto cell_reached = [&](int range) {
    while (cell + 1 < cells_ &&
           sums[cell + 1] * static_cast<float>(ranges_) <= static_cast<float>(range))
      ++cell;
    return static_cast<uint32_t>(cell);
  };
  for (int range = 0; range < ranges_; ++range) {
    const uint32_t first = cell_reached(range);
    guides_[size_t{1} * which * ranges_ + range] = first | cell_reached(range + 1) << 16U;
  }
  return total;
}

}  // namespace lancer::compile
