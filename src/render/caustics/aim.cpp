#include "render/caustics/aim.h"

#include <algorithm>
#include <array>

namespace lancer::render {
namespace {

/// The share that is spread evenly over the cells. Cells are small near hints and large far from
/// them, so this covers what the hints just missed, and everything else a little.
constexpr double caution = 0.5;
constexpr double smallest_cell = 0x1p-36;

}  // namespace

Aim::Aim(size_t source_count, std::vector<Hint> hints) {
  std::ranges::stable_sort(hints, {}, &Hint::source);
  for (uint32_t source = 0; source < source_count; ++source) {
    const auto own = std::ranges::equal_range(hints, source, {}, &Hint::source);
    divide({.source = source}, {own.begin(), own.end()});
  }
  double worth = 0;
  for (const Cell& cell : cells_) worth += cell.chance;
  const double even = 1.0 / static_cast<double>(cells_.size());
  double sum = 0;
  for (Cell& cell : cells_) {
    cell.chance = worth > 0 ? caution * even + (1 - caution) * cell.chance / worth : even;
    running_chances_.push_back(sum += cell.chance);
  }
}

void Aim::divide(const Cell& cell, std::span<Hint> hints) {
  if (cell.size <= smallest_cell ||
      std::ranges::none_of(hints, [&](const Hint& hint) { return hint.size < cell.size; })) {
    cells_.push_back(cell);
    for (const Hint& hint : hints) cells_.back().chance += hint.worth;
    return;
  }
  const double half = cell.size / 2;
  const auto halves = [](std::span<Hint> all, auto is_low) {
    const size_t high = std::ranges::partition(all, is_low).size();
    return std::array{all.first(all.size() - high), all.last(high)};
  };
  const auto rows =
      halves(hints, [&](const Hint& hint) { return hint.place.y < cell.corner.y + half; });
  for (int y = 0; y < 2; ++y) {
    const auto quarters =
        halves(rows[y], [&](const Hint& hint) { return hint.place.x < cell.corner.x + half; });
    for (int x = 0; x < 2; ++x)
      divide({cell.source, cell.corner + Vec2{x * half, y * half}, half}, quarters[x]);
  }
}

const Aim::Cell& Aim::pick(double u) const {
  return cells_[std::upper_bound(running_chances_.begin(), running_chances_.end() - 1, u) -
                running_chances_.begin()];
}

}  // namespace lancer::render
