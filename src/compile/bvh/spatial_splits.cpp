#include "compile/bvh/spatial_splits.h"

#include <bit>

#include <tbb/parallel_for.h>

namespace lancer::compile {
namespace {

/// A piece may waste this share of the area of the whole tree's box.
constexpr double tolerated_waste = 1e-4;
/// A box that is less than this many times the least possible is as good as it need be.
constexpr double min_slack = 4;
constexpr uint32_t max_pieces = 64;

Bounds box_of(const BvhReference& reference) {
  return {widen(reference.low), widen(reference.high)};
}

struct Polygon {
  std::array<Vec3, 9> corners;  ///< A triangle inside a box has no more.
  size_t count = 0;

  void add(Vec3 corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
  Bounds bounds() const {
    Bounds box;
    for (size_t i = 0; i < count; ++i) box = merge(box, corners[i]);
    return box;
  }
};

std::array<Polygon, 2> cut(const Polygon& polygon, int axis, double place) {
  std::array<Polygon, 2> halves;
  for (size_t i = 0; i < polygon.count; ++i) {
    const Vec3 a = polygon.corners[i];
    const Vec3 b = polygon.corners[(i + 1) % polygon.count];
    if (a[axis] <= place) halves[0].add(a);
    if (a[axis] >= place) halves[1].add(a);
    if ((a[axis] - place) * (b[axis] - place) >= 0) continue;
    const Vec3 crossing = a + (place - a[axis]) / (b[axis] - a[axis]) * (b - a);
    for (Polygon& half : halves) half.add(crossing);
  }
  return halves;
}

/// The coarsest plane of a grid over `all` that is well inside the box. Neighbours are then cut in
/// the same places, and their pieces sort into nodes that do not overlap.
double cutting_place(const Bounds& box, const Bounds& all, int axis) {
  const double scale = 0x1p30 / all.size()[axis];
  const auto cell = [&](double share) {
    return static_cast<uint32_t>((box.low[axis] + share * box.size()[axis] - all.low[axis]) *
                                 scale);
  };
  const uint32_t step = std::bit_floor(cell(0.25) ^ cell(0.75));
  return step == 0 ? box.center()[axis] : all.low[axis] + (cell(0.75) & -step) / scale;
}

/// Fills `pieces` with boxes inside that of `whole`.
void divide(const Polygon& polygon, const BvhReference& whole, const Bounds& all,
            std::span<BvhReference> pieces) {
  const Bounds box = polygon.bounds();
  if (pieces.size() == 1) {
    const Bounds padded = overlap(grow(box, 0x1p-21 * box_of(whole).magnitude()), box_of(whole));
    pieces[0] = {narrow(padded.low), whole.id, narrow(padded.high), whole.owner};
    return;
  }
  const int axis = largest_axis(box.size());
  const double place = cutting_place(box, all, axis);
  const auto [low, high] = cut(polygon, axis, place);
  const auto count = static_cast<double>(pieces.size());
  const auto first = static_cast<size_t>(
      std::clamp(std::round(count * (place - box.low[axis]) / box.size()[axis]), 1.0, count - 1));
  divide(low, whole, all, pieces.first(first));
  divide(high, whole, all, pieces.subspan(first));
}

/// Cutting a sliver in n makes each box n² times smaller.
float pieces_wanted(const kernel::MeshArrays& meshes, const BvhReference& reference,
                    double tolerated) {
  const double area = box_of(reference).half_area();
  if (area <= tolerated) return 1;
  const Vec3 shadows = abs(meshes.triangle(reference.id).area_vector());
  const double least = shadows.x + shadows.y + shadows.z;
  return static_cast<float>(
      std::clamp(std::min(std::sqrt(area / tolerated), 2 * area / (min_slack * least)), 1.0,
                 1.0 * max_pieces));
}

}  // namespace

void split_slivers(const kernel::MeshArrays& meshes, std::vector<BvhReference>& references) {
  Bounds all;
  for (const BvhReference& reference : references) all = merge(all, box_of(reference));
  std::vector<std::pair<uint32_t, float>> slivers;
  double extra = 0;
  for (uint32_t i = 0; i < references.size(); ++i) {
    const float pieces = pieces_wanted(meshes, references[i], tolerated_waste * all.half_area());
    if (pieces < 2) continue;
    slivers.emplace_back(i, pieces - 1);
    extra += pieces - 1;
  }
  const double share =
      std::min(1.0, static_cast<double>(max_extra_references(references.size())) / extra);
  std::vector<size_t> starts{references.size()};
  for (const auto& [index, more] : slivers)
    starts.push_back(starts.back() + static_cast<size_t>(share * more));
  references.reserve(starts.back());
  references.resize(starts.back());
  tbb::parallel_for(size_t{0}, slivers.size(), [&](size_t i) {
    BvhReference& whole = references[slivers[i].first];
    const auto [a, b, c] = meshes.triangle(whole.id);
    const size_t more = starts[i + 1] - starts[i];
    std::array<BvhReference, max_pieces> pieces;
    divide({{a, b, c}, 3}, whole, all, std::span(pieces).first(more + 1));
    whole = pieces[0];
    std::copy_n(pieces.begin() + 1, more, references.begin() + static_cast<ptrdiff_t>(starts[i]));
  });
}

}  // namespace lancer::compile
