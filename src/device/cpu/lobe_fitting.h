#pragma once

#include <span>

#include "kernel/guiding/fitting.h"

namespace lancer::cpu {

/// Cells are fitted side by side, one in each lane.
inline constexpr size_t cells_a_fit = 16;

template <size_t count>
struct LobeFit {
  std::span<kernel::GuideLobes<float, count>, cells_a_fit> lobes;
  /// The first of each cell, then the second of each, and so on.
  std::span<const kernel::DirectionSample<float>> samples;
};

template <size_t count>
void fit_lobes(const LobeFit<count>& fit);

}  // namespace lancer::cpu
