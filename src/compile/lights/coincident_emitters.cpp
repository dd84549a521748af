#include "compile/lights/coincident_emitters.h"

#include <tbb/parallel_for.h>

#include "compile/bvh/builder.h"

namespace lancer::compile {
namespace {

using kernel::Emitter;
using kernel::EmitterKind;

/// Past this many neighbours, a probe is cheaper than finding out.
constexpr int max_neighbours = 100;

/// A triangle repeats its last corner, and a disk is taken for its square.
std::array<Vec3, 4> outline_of(const Emitter& emitter, const kernel::FlatEmitter<double>& flat) {
  const auto at = [&](double u, double v) {
    return flat.origin.position + u * flat.edge_u + v * flat.edge_v;
  };
  if (emitter.kind == EmitterKind::triangle) return {at(0, 0), at(1, 0), at(0, 1), at(0, 1)};
  const double low = emitter.kind == EmitterKind::disk ? -1 : 0;
  return {at(low, low), at(1, low), at(1, 1), at(low, 1)};
}

std::pair<double, double> extent_along(const std::array<Vec3, 4>& corners, Vec3 origin, Vec3 axis) {
  const auto [low, high] =
      std::ranges::minmax(corners, {}, [&](Vec3 p) { return dot(p - origin, axis); });
  return {dot(low - origin, axis), dot(high - origin, axis)};
}

/// Whether `b` is off the plane of `a`, or a side of `a` separates them. Neighbours only touch.
bool lies_apart(const std::array<Vec3, 4>& a, const std::array<Vec3, 4>& b, Vec3 normal,
                double gap) {
  const auto [lowest, highest] = extent_along(b, a[0], normal);
  if (lowest > gap || highest < -gap) return true;
  for (size_t i = 0; i < a.size(); ++i) {
    const Vec3 across = cross(normal, a[(i + 1) % a.size()] - a[i]);
    if (across == Vec3{}) continue;
    const auto [a_low, a_high] = extent_along(a, a[0], across);
    const auto [b_low, b_high] = extent_along(b, a[0], across);
    if (min(a_high, b_high) - max(a_low, b_low) <= 1e-3 * min(a_high - a_low, b_high - b_low))
      return true;
  }
  return false;
}

/// Their bounds are within `gap` of each other.
bool may_coincide(const Emitters& emitters, const Emitter& a, const Emitter& b, double gap) {
  if (a.kind == EmitterKind::shape || b.kind == EmitterKind::shape) return true;
  if (a.kind == EmitterKind::ball || b.kind == EmitterKind::ball) {
    if (a.kind != b.kind) return false;
    const kernel::Ball& one = emitters.balls[a.index];
    const kernel::Ball& other = emitters.balls[b.index];
    return length(one.center - other.center) + std::abs(one.radius - other.radius) <= gap;
  }
  const kernel::FlatEmitter<double>& one = emitters.flats[a.index];
  const kernel::FlatEmitter<double>& other = emitters.flats[b.index];
  return std::abs(dot(one.origin.normal, other.origin.normal)) > 0.9999 &&
         !lies_apart(outline_of(a, one), outline_of(b, other), one.origin.normal, gap) &&
         !lies_apart(outline_of(b, other), outline_of(a, one), other.origin.normal, gap);
}

}  // namespace

void probe_coincident_emitters(std::span<const LightTreeItem> items, double scene_size,
                               Emitters& emitters) {
  // A shadow ray stops about this far short of its emitter.
  const double gap = 0x1p-16 * scene_size;
  std::vector<BvhItem> boxes;
  for (const LightTreeItem& item : items) {
    const Emitter& emitter = emitters.all[item.emitter];
    if (emitter.kind != EmitterKind::light && emitter.is_unseen == 0)
      boxes.push_back({item.bounds, item.emitter});
  }
  std::vector<kernel::BvhNode> nodes;
  const kernel::Bvh tree = build_bvh(boxes, nodes);
  tbb::parallel_for(size_t{0}, boxes.size(), [&](size_t i) {
    Emitter& emitter = emitters.all[boxes[i].id];
    int neighbours = 0;
    for_each_overlap(tree, nodes, grow(boxes[i].bounds, gap), [&](uint32_t other) {
      if (emitter.needs_probe == 0 && other != boxes[i].id &&
          (++neighbours > max_neighbours ||
           may_coincide(emitters, emitter, emitters.all[other], gap)))
        emitter.needs_probe = 1;
      return emitter.needs_probe == 0;
    });
  });
}

}  // namespace lancer::compile
