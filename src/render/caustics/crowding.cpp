#include "render/caustics/crowding.h"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_invoke.h>

#include "math/bounds.h"

namespace lancer::render {
namespace {

constexpr size_t cluster_size = 12;
constexpr size_t worth_a_thread = 4096;

void halve(std::span<const Vec3> points, std::span<uint32_t> members, std::vector<double>& widths) {
  Bounds bounds;
  for (const uint32_t i : members) bounds = merge(bounds, points[i]);
  if (members.size() < 2 * cluster_size) {
    const double width =
        bounds.diagonal() * std::sqrt(cluster_size / static_cast<double>(members.size()));
    for (const uint32_t i : members) widths[i] = width;
    return;
  }
  const int axis = largest_axis(bounds.size());
  const size_t half = members.size() / 2;
  std::ranges::nth_element(members, members.begin() + std::ssize(members) / 2, {},
                           [&](uint32_t i) { return points[i][axis]; });
  const auto low = [&] { halve(points, members.first(half), widths); };
  const auto high = [&] { halve(points, members.subspan(half), widths); };
  if (members.size() > worth_a_thread) {
    tbb::parallel_invoke(low, high);
  } else {
    low();
    high();
  }
}

}  // namespace

std::vector<double> cluster_widths(std::span<const Vec3> points) {
  std::vector<uint32_t> members(points.size());
  std::iota(members.begin(), members.end(), 0U);
  std::vector<double> widths(points.size());
  halve(points, members, widths);
  return widths;
}

}  // namespace lancer::render
