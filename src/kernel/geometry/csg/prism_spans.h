#pragma once

#include "kernel/geometry/csg/mesh_spans.h"

namespace lancer::kernel {

/// A ray seen down the axis of a prism, where it is a line among outlines.
class PlanView {
 public:
  /// A ray along the axis is a point. Any line through that tells which walls are around it, and
  /// meets them infinitely far away.
  PlanView(Vec2 origin, Vec2 direction)
      : origin_(origin),
        inv_length_squared_(1 / (square(direction.x) + square(direction.y))),
        direction_(inv_length_squared_ < infinity ? direction : Vec2{1, 0}) {}

  /// A bit for each corner to the left of the line. A corner gives the same bit in each of its
  /// runs, so a line passes through an outline an even number of times.
  uint32_t corners_on_left(const OutlineRun& run) const {
    const double reach =
        std::abs(direction_.x) * run.half_size.y + std::abs(direction_.y) * run.half_size.x;
    if (std::abs(leftness(run.center)) > reach) return 0;
    uint64_t bits = 0;
#pragma GCC unroll 1
    for (uint64_t i = 0; i < OutlineRun::width; ++i) {
      const bool is_left =
          direction_.x * (run.y[i] - origin_.y) > direction_.y * (run.x[i] - origin_.x);
      bits |= static_cast<uint64_t>(is_left) << i;
    }
    return static_cast<uint32_t>(bits);
  }

  /// The t at which the line passes between a corner and the next.
  double crossing(const OutlineRun& run, int corner) const {
    const Vec2 a{run.x[corner], run.y[corner]};
    const Vec2 b{run.x[corner + 1], run.y[corner + 1]};
    const double share = leftness(a) / (leftness(a) - leftness(b));
    const Vec2 offset = a + (share > 0 ? std::min(share, 1.0) : 0) * (b - a) - origin_;
    const double ahead = offset.x * direction_.x + offset.y * direction_.y;
    return ahead == 0 && inv_length_squared_ == infinity ? infinity : ahead * inv_length_squared_;
  }

 private:
  double leftness(Vec2 p) const {
    return direction_.x * (p.y - origin_.y) - direction_.y * (p.x - origin_.x);
  }

  Vec2 origin_;
  double inv_length_squared_;
  Vec2 direction_;
};

/// As `mesh_spans`, but with no hierarchy, and no triangles for the ends.
template <class Emit>
bool prism_spans(const Prism& prism, std::span<const OutlineRun> runs, const Ray& ray, double from,
                 std::span<MeshCrossing> room, Emit emit) {
  Span slab;
  clip_to_slab(slab, ray.origin[prism.axis], ray.direction[prism.axis], prism.bottom, prism.top, 0);
  if (!(slab.enter.t < slab.exit.t) || slab.exit.t < from) return true;
  for (Crossing* end : {&slab.enter, &slab.exit})
    end->face = end->face == 0 ? prism.bottom_face : prism.top_face;

  const PlanView view(prism.across(ray.origin), prism.across(ray.direction));
  size_t count = 0;
  for (const OutlineRun& run : runs.subspan(prism.first_run, prism.run_count)) {
    const uint32_t left = view.corners_on_left(run);
    for (uint32_t changes = left ^ left >> 1U; changes != 0; changes &= changes - 1) {
      const int corner = std::countr_zero(changes);
      if (run.walls[corner] == none) continue;
      if (count == room.size()) return false;
      room[count++] = {{view.crossing(run, corner), run.walls[corner]},
                       (left >> corner & 1U) != 0 ? 1 : -1};
    }
  }
  spans_between(room.first(count), true, [&](Span span) {
    span.enter_after(slab.enter);
    span.exit_before(slab.exit);
    if (span.enter.t < span.exit.t) emit(span);
  });
  return true;
}

}  // namespace lancer::kernel
