#pragma once

#include <algorithm>

#include "kernel/bsdf/material.h"
#include "kernel/geometry/csg/gates.h"
#include "kernel/geometry/csg/nearness.h"
#include "kernel/geometry/csg/prism_spans.h"
#include "kernel/geometry/geometry.h"
#include "kernel/geometry/shapes/analytic.h"

namespace lancer::kernel {

/// Memory for sweeps, which the caller owns. The three lists have no fixed size: a sweep that
/// fills one says so, and the caller grows them and asks again.
struct SweepScratch {
  std::span<StampedGate> gates;  ///< As many as the largest solid has.
  std::span<Event> queue, group;
  std::span<MeshCrossing> crossings;
  uint64_t stamp = 0;
};

struct SweepResult {
  double t = infinity;  ///< Infinite for a miss.
  Hit hit;
  bool out_of_room = false;
};

/// Finds where a ray first meets the surface of a solid.
///
/// Boxes and surfaces wait in one queue, nearest first, so a leaf is only intersected once the ray
/// has got as far as its box. Surfaces that coincide within the tolerance are crossed together,
/// which leaves no skin on a flush cut. The sweep stops when the matter around the ray changes.
template <class Boxes>
class Sweep {
 public:
  /// `ray` is in the solid's space.
  Sweep(const Geometry& geometry, std::span<const Material> materials, const Solid& solid,
        const Ray& ray, double t_max, SweepScratch& scratch)
      : geometry_(geometry),
        materials_(materials),
        solid_(solid),
        leaves_(&geometry.solids.leaves[solid.first_leaf]),
        ray_(ray),
        scratch_(scratch),
        gates_(geometry.solids, solid, scratch.gates.data(), ++scratch.stamp),
        nearness_(geometry.meshes, solid, leaves_, ray_),
        widest_window_(nearness_.widest_window()),
        from_(-widest_window_),
        t_max_(t_max) {}

  SweepResult run() {
    if (!begin()) return {.out_of_room = out_of_room_};
    while (gather_group() && !out_of_room_) {
      const Event first = scratch_.group[0];
      const bool is_ahead = first.t > 0;
      const uint32_t before = is_ahead ? gates_.owner() : none;
      const Event decisive = cross_group();
      if (!is_ahead) continue;
      const uint32_t after = gates_.owner();
      if (!is_boundary(before, after)) continue;
      const Event surface = choose_surface(decisive, before, after);
      return result(
          nearness_.are_parallel(first, surface) ? surface : first_boundary(surface, before),
          before, after);
    }
    return {.out_of_room = out_of_room_};
  }

 private:
  static bool is_later(const Event& a, const Event& b) { return a.t > b.t; }

  void push(Event event) {
    if (queued_ == scratch_.queue.size()) {
      out_of_room_ = true;
      return;
    }
    scratch_.queue[queued_++] = event;
    std::push_heap(scratch_.queue.data(), scratch_.queue.data() + queued_, is_later);
  }

  Event pop() {
    std::pop_heap(scratch_.queue.data(), scratch_.queue.data() + queued_, is_later);
    return scratch_.queue[--queued_];
  }

  /// Returns false if the ray surely misses.
  bool begin() {
    for (uint32_t leaf = 0; leaf < solid_.unlisted_leaves; ++leaf) {
      const Span extent = open_leaf(leaf);
      if (leaf > 0 || !solid_.first_leaf_is_envelope) continue;
      if (extent.exit.t <= 0 || extent.enter.t > t_max_) return false;
      from_ = std::max(from_, extent.enter.t - widest_window_);
      t_max_ = std::min(t_max_, extent.exit.t);
    }
    if (approach(solid_.tree, ray_, from_, t_max_ + widest_window_, box_ray_)) {
      push({box_ray_.start, solid_.tree.root, none});
    }
    return true;
  }

  /// Queues a leaf's surfaces, and returns the stretch that they cover.
  Span open_leaf(uint32_t leaf) {
    Span extent{{infinity}, {-infinity}};
    const auto queue_span = [&](const Span& span) {
      if (span.exit.t < from_) return;
      // The sweep is past such an entry, which need not wait its turn.
      span.enter.t < std::min(from_, 0.0) ? gates_.toggle(leaves_[leaf].slot)
                                          : push({span.enter.t, leaf, span.enter.face});
      if (span.exit.t < infinity) push({span.exit.t, leaf, span.exit.face});
      extent = {{std::min(extent.enter.t, span.enter.t)}, {std::max(extent.exit.t, span.exit.t)}};
    };
    const Shape& shape = leaves_[leaf].shape;
    if (shape.kind != ShapeKind::mesh) {
      analytic_spans(shape, ray_, queue_span);
      return extent;
    }
    const SolidArrays& solids = geometry_.solids;
    const Mesh& mesh = geometry_.meshes.meshes[shape.index];
    const Prism& prism = solids.prisms[mesh.tree];
    const Ray local = shape.local_from_outer * ray_;
    const bool fits =
        prism.run_count > 0
            ? prism_spans(prism, solids.outline_runs, local, from_, scratch_.crossings, queue_span)
            : mesh_spans<Boxes>(geometry_.meshes, solids, mesh, local, from_, scratch_.crossings,
                                queue_span);
    if (!fits) out_of_room_ = true;
    return extent;
  }

  void open_box(uint32_t child) {
    if ((child & BvhNode::leaf_bit) != 0) {
      open_leaf(child & ~BvhNode::leaf_bit);
      return;
    }
    const BvhNode& node = geometry_.solids.nodes[child];
    BoxEntries entries;
    uint32_t entered =
        Boxes::enter(node, box_ray_, static_cast<float>(std::max(from_ - box_ray_.start, 0.0)),
                     static_cast<float>(t_max_ + widest_window_ - box_ray_.start), entries);
    for (; entered != 0; entered &= entered - 1) {
      const int i = std::countr_zero(entered);
      push({box_ray_.start + entries[i], node.children[i], none});
    }
  }

  /// Near a sliver's rim, a face may be flush with the last one and not with the first.
  bool joins_group(const Event& next) {
    const Event& first = scratch_.group[0];
    if (!(next.t - first.t <= widest_window_)) return false;
    return nearness_.are_flush(first, next) ||
           (grouped_ > 1 && nearness_.are_flush(scratch_.group[grouped_ - 1], next));
  }

  /// Takes the next surface and those that coincide with it. Returns false if there is none.
  bool gather_group() {
    grouped_ = 0;
    while (queued_ > 0 && !out_of_room_) {
      const Event& next = scratch_.queue[0];
      const bool is_box = next.face == none;
      if (grouped_ == 0) {
        if (next.t > t_max_ + widest_window_) break;
      } else if (!joins_group(next)) {
        break;
      }
      const Event event = pop();
      if (is_box) {
        open_box(event.target);
      } else if (grouped_ < scratch_.group.size()) {
        scratch_.group[grouped_++] = event;
      } else {
        out_of_room_ = true;
      }
    }
    return grouped_ > 0;
  }

  /// Returns the last event that changed whether the ray is in the solid.
  Event cross_group() {
    const std::span<Event> group = scratch_.group.first(grouped_);
    from_ = std::max(from_, group[0].t);
    // In the order of t, rounding would choose among coincident faces, and they would speckle.
    if (group.size() > 1) sort_by(group, [](const Event& event) { return event.target; });
    Event decisive = group[0];
    bool was_solid = gates_.is_solid();
    for (const Event& event : group) {
      gates_.toggle(leaves_[event.target].slot);
      if (gates_.is_solid() == was_solid) continue;
      was_solid = !was_solid;
      decisive = event;
    }
    return decisive;
  }

  /// Within one object, only a change of material that light can reach is a surface.
  bool is_boundary(uint32_t before, uint32_t after) const {
    if (before == none || after == none) return before != after;
    if (!solid_.is_clear || before == after) return false;
    const Material& left = materials_[leaves_[before].front];
    const Material& entered = materials_[leaves_[after].front];
    return (left.is_clear() || entered.is_clear()) &&
           (leaves_[before].body != leaves_[after].body || left != entered);
  }

  /// The surface is that of the matter entered or left, if it lies here; else it is a cut face.
  Event choose_surface(Event surface, uint32_t before, uint32_t after) const {
    uint64_t best = ~uint64_t{0};
    for (const Event& event : scratch_.group.first(grouped_)) {
      const uint64_t order = uint64_t{leaves_[event.target].rank} << 32U | event.target;
      if ((event.target == before || event.target == after) && order < best) {
        best = order;
        surface = event;
      }
    }
    return surface;
  }

  /// At an edge, a group holds faces that meet at an angle, and the chosen one may be hidden inside
  /// the solid. So cross the group again, in the ray's own order.
  Event first_boundary(const Event& chosen, uint32_t before) {
    const std::span<Event> group = scratch_.group.first(grouped_);
    for (const Event& event : group) gates_.toggle(leaves_[event.target].slot);
    sort_by(group, [](const Event& event) { return event.t; });
    for (const Event& event : group) {
      gates_.toggle(leaves_[event.target].slot);
      if (event.t > 0 && is_boundary(before, gates_.owner()))
        return nearness_.are_parallel(event, chosen) ? chosen : event;
    }
    return chosen;
  }

  SweepResult result(const Event& surface, uint32_t before, uint32_t after) const {
    const auto in_scene = [&](uint32_t leaf) {
      return leaf == none ? none : solid_.first_leaf + leaf;
    };
    return {surface.t,
            {.face = surface.face,
             .leaf = in_scene(surface.target),
             .before = in_scene(before),
             .after = in_scene(after)}};
  }

  const Geometry& geometry_;
  std::span<const Material> materials_;
  const Solid& solid_;
  const Leaf* leaves_;
  Ray ray_;
  SweepScratch& scratch_;
  Gates gates_;
  BvhRay box_ray_;
  Nearness nearness_;
  double widest_window_;  ///< The most that t can differ by in one group.
  double from_;           ///< Spans that end before this no longer matter.
  double t_max_;
  size_t queued_ = 0, grouped_ = 0;
  bool out_of_room_ = false;
};

}  // namespace lancer::kernel
