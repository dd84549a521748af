#pragma once

#include <algorithm>
#include <cmath>

#include "kernel/geometry/csg/sweep.h"
#include "kernel/geometry/intersection.h"
#include "kernel/scene.h"

// Volumes are asked afresh for each ray, so a path keeps no list of those that it is in, and one
// may be flush with any surface.

namespace lancer::kernel {

/// The media that a ray is in from `from` to `to`.
struct Passage {
  double from = 0, to = 0;
  MediumSet<uint32_t> media = vacuum;

  bool is_empty() const { return media[0] == none; }
};

inline Span span_in(const Bounds& box, const Ray& ray) {
  Span span;
  if (box.is_infinite()) return span;
  for (int axis = 0; axis < 3; ++axis)
    clip_to_slab(span, ray.origin[axis], ray.direction[axis], box.low[axis], box.high[axis], 0);
  return span;
}

/// Finds the media at one point of a ray, and how far they stay the same.
template <class SweepSolid>
class PassageFinder {
 public:
  PassageFinder(const Scene& scene, const SweepSolid& sweep, const Ray& ray, double from,
                double t_max)
      : scene_(scene), sweep_(sweep), ray_(ray), passage_{from, t_max} {}

  Passage find() {
    if (const auto& [medium, ball] = scene_.atmosphere; medium != none) {
      if (ball.radius == infinity) {
        add({}, medium);
      } else {
        spans(Sphere{ball.radius}, {ray_.origin - ball.center, ray_.direction},
              [&](const Span& span) { add(span, medium); });
      }
    }
    const Geometry& geometry = scene_.geometry;
    // Finite, so that a ray in the plane of a face does not give 0 × infinity.
    const auto inverse = [](double x) { return 1 / (x == 0 ? 1e-200 : x); };
    const Vec3 inv_direction{inverse(ray_.direction.x), inverse(ray_.direction.y),
                             inverse(ray_.direction.z)};
    for (const uint32_t id : geometry.volumes) {
      const Bounds& bounds = geometry.primitive_bounds[id];
      if (meets_box(bounds.low, bounds.high, ray_.at(passage_.from), inv_direction,
                    passage_.to - passage_.from))
        add_volume(geometry.primitives[id].shape, bounds.is_infinite());
    }
    return passage_;
  }

 private:
  void add(Span span, uint32_t medium) {
    if (medium == none) return;
    if (scene_.media[medium].density_map != none) {
      const Span dense = span_in(scene_.media[medium].bounds, ray_);
      span.enter_after(dense.enter);
      span.exit_before(dense.exit);
    }
    if (span.is_empty() || span.exit.t <= passage_.from) return;
    const bool is_inside = span.enter.t <= passage_.from;
    passage_.to = std::min(passage_.to, is_inside ? span.exit.t : span.enter.t);
    if (!is_inside) return;
    // Where solids of one medium overlap, it counts once.
    auto* place = std::ranges::find_if(
        passage_.media, [&](uint32_t held) { return held == medium || held == none; });
    if (place != passage_.media.end()) *place = medium;
  }

  /// A boolean may have leaves that are not volumes too.
  uint32_t medium_of(uint32_t leaf) const {
    if (leaf == none) return none;
    const uint32_t medium = scene_.materials[scene_.geometry.solids.leaves[leaf].front].medium;
    return medium != none && scene_.media[medium].is_volume ? medium : none;
  }

  void add_volume(const Shape& shape, bool is_infinite) {
    const Solid& solid = scene_.geometry.solids.solids[shape.index];
    const Shape& leaf = scene_.geometry.solids.leaves[solid.first_leaf].shape;
    if (solid.leaf_count == 1 && leaf.kind != ShapeKind::mesh) {
      analytic_spans(leaf, shape.local_from_outer * ray_,
                     [&](const Span& span) { add(span, medium_of(solid.first_leaf)); });
      return;
    }
    // Past the face that ended the last passage.
    const double start = passage_.from + 1e-9 * (max_magnitude(ray_.origin) + passage_.from);
    const SweepResult ahead = sweep_(shape, {ray_.at(start), ray_.direction});
    if (ahead.t < infinity) {
      passage_.to = std::min(passage_.to, start + ahead.t);
      add({}, medium_of(ahead.hit.before));
    } else if (is_infinite) {
      add({}, medium_of(sweep_(shape, {ray_.at(start), -ray_.direction}).hit.before));
    }
  }

  const Scene& scene_;
  const SweepSolid& sweep_;
  const Ray& ray_;
  Passage passage_;
};

/// The first after `from`, and empty if there is none before `t_max`. A ray in the material
/// `inside` is in no volume or atmosphere, unless that is `none`. `sweep(shape, ray)` sweeps one
/// solid.
template <class SweepSolid>
Passage next_passage(const Scene& scene, const SweepSolid& sweep, const Ray& ray, uint32_t inside,
                     double from, double t_max) {
  while (inside == none && from < t_max) {
    Passage passage = PassageFinder(scene, sweep, ray, from, t_max).find();
    if (passage.to <= from) passage.to = std::nextafter(from, infinity);
    if (!passage.is_empty()) return passage;
    from = passage.to;
  }
  if (!(from < t_max)) return {};

  Passage passage{from, t_max, {scene.materials[inside].medium, none, none, none}};
  if (passage.is_empty() || scene.media[passage.media[0]].density_map == none) return passage;
  const Span span = span_in(scene.media[passage.media[0]].bounds, ray);
  passage.from = std::max(from, span.enter.t);
  passage.to = std::min(t_max, span.exit.t);
  return passage.from < passage.to ? passage : Passage{};
}

}  // namespace lancer::kernel
