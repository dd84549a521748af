#include "device/cpu/media.h"

#include "device/cpu/accelerator.h"
#include "kernel/geometry/intersection.h"

namespace lancer::cpu {
namespace {

/// Finds the media at one point of a ray, and how far they stay the same.
class PassageFinder {
 public:
  PassageFinder(const Scene& scene, Tracer& tracer, const Ray& ray, double from, double t_max)
      : scene_(scene), tracer_(tracer), ray_(ray), passage_{from, t_max} {}

  Passage find() {
    if (const auto& [medium, ball] = scene_.atmosphere; medium != none) {
      if (ball.radius == infinity) {
        add({}, medium);
      } else {
        spans(Sphere{ball.radius}, {ray_.origin - ball.center, ray_.direction},
              [&](const Span& span) { add(span, medium); });
      }
    }
    const compile::Geometry& geometry = tracer_.accelerator().geometry();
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
    const SweepResult ahead = tracer_.sweep(shape, {ray_.at(start), ray_.direction});
    if (ahead.t < infinity) {
      passage_.to = std::min(passage_.to, start + ahead.t);
      add({}, medium_of(ahead.hit.before));
    } else if (is_infinite) {
      add({}, medium_of(tracer_.sweep(shape, {ray_.at(start), -ray_.direction}).hit.before));
    }
  }

  const Scene& scene_;
  Tracer& tracer_;
  const Ray& ray_;
  Passage passage_;
};

}  // namespace

Passage next_open_passage(const Scene& scene, Tracer& tracer, const Ray& ray, double from,
                          double t_max) {
  while (from < t_max) {
    Passage passage = PassageFinder(scene, tracer, ray, from, t_max).find();
    if (passage.to <= from) passage.to = std::nextafter(from, infinity);
    if (!passage.is_empty()) return passage;
    from = passage.to;
  }
  return {};
}

}  // namespace lancer::cpu
