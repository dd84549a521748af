#pragma once

#include "device/cuda/kernels/job.h"
#include "device/cuda/kernels/threads.h"
#include "device/cuda/kernels/walk.h"
#include "kernel/geometry/coincidence.h"
#include "kernel/geometry/section.h"
#include "kernel/geometry/triangle_crossing.h"

namespace lancer::cuda {

/// One ray against a shape that only has a form in doubles, with this thread's room for sweeps.
[[gnu::noinline]] inline SweepResult intersect_exact(const Job& job, const Shape& shape, Ray ray,
                                                     double t_max) {
  if (shape.kind != ShapeKind::solid) {
    const Crossing crossing = first_crossing(shape, ray);
    return {crossing.t, {.face = crossing.face}};
  }
  const auto& [size, stamps, gates, events, crossings] = job.pool.sweeps;
  const size_t own = thread_index();
  SweepScratch scratch{{gates + own * job.bvhs.max_gates, job.bvhs.max_gates},
                       {events + 2 * own * size, size},
                       {events + (2 * own + 1) * size, size},
                       {crossings + own * size, size},
                       stamps[own]++};
  const Geometry& geometry = job.scene.geometry;
  return Sweep<ScalarBoxes>(geometry, job.scene.materials, geometry.solids.solids[shape.index],
                            shape.local_from_outer * ray, t_max, scratch)
      .run();
}

template <class Real>
struct Found {
  Real t;  ///< The ray's `t_max` if there is no hit.
  Hit hit;
  bool has_overflowed = false;

  bool is_hit() const { return hit.primitive != none; }
};

/// From `first` up to `end`.
struct LayerRange {
  uint32_t first, end;
};
inline constexpr LayerRange all_layers{PackedBvhs::opaque, PackedBvhs::clear + 1};
inline constexpr LayerRange clear_layer{PackedBvhs::clear, PackedBvhs::clear + 1};

/// Finds the nearest surface along one ray, or with `any_hit` whether there is one. It offers them
/// as the CPU does, so that ties fall the same way.
template <class Real, bool any_hit>
class Search {
 public:
  Search(const Job& job, const Ray3<Real>& ray, Real t_max, Walk::Stack& stack)
      : job_(job), bvhs_(job.bvhs), stack_(stack), ray_(ray), found_{t_max} {}

  [[gnu::always_inline]] Found<Real> run(LayerRange layers) {
    for (uint32_t i = 2 * layers.first; i < 2 * layers.end && !is_done(); ++i) {
      if (const uint32_t root = bvhs_.layers[i / 2].mesh_roots[i % 2]; root != none)
        search_meshes(root);
    }
    for (uint32_t i = layers.first; i < layers.end && !is_done(); ++i)
      search_shapes(bvhs_.layers[i].shapes);
    if (!any_hit && covered_band_ >= 0)
      found_.t = raised_decal_t(job_.scene, ray_, found_.hit, found_.t, covered_band_);
    return found_;
  }

 private:
  bool is_done() const { return any_hit && found_.is_hit(); }
  Real t_limit() const { return found_.t + margin_; }

  [[gnu::always_inline]] void offer(Real t, TieBand<Real> band, const Hit& hit) {
    if constexpr (any_hit) {
      if (t <= found_.t) found_.hit = hit;
    } else {
      const auto decide = [&](Real within) {
        return break_tie(job_.scene, ray_, hit, t, found_.hit, found_.t, within);
      };
      offer_hit<Real>({found_.hit, found_.t, tie_, margin_, covered_band_}, hit, t, band, decide);
    }
  }

  /// One loop for both levels, so that threads in an instance and out of one stay together.
  [[gnu::always_inline]] void search_meshes(uint32_t node) {
    Walk walk(bvhs_.nodes.data(), stack_);
    const MeshInstance* instance = nullptr;
    const auto in_mesh_space = [&] {
      if (instance != nullptr) return cast<Real>(instance->local_from_world) * ray_;
      return Ray3<Real>{ray_.origin - cast<Real>(bvhs_.meshes.origin), ray_.direction};
    };
    Ray3<Real> local = in_mesh_space();
    TreeRay<Real> rounded(bvhs_.meshes, ray_, 1, t_limit());

    while (!is_done()) {
      const uint32_t leaf = walk.next_leaf(rounded, std::exchange(node, none));
      if (leaf == none) {
        if (std::exchange(instance, nullptr) == nullptr) return;
        walk.leave_instance();
        local = in_mesh_space();
        rounded = {bvhs_.meshes, ray_, 1, t_limit()};
      } else if ((leaf & MeshInstance::leaf_bit) != 0) {
        walk.enter_instance();
        instance = &bvhs_.instances[leaf & (MeshInstance::leaf_bit - 1)];
        const PackedTree& prototype = bvhs_.prototypes[instance->prototype];
        local = in_mesh_space();
        rounded = {prototype, local, length(local.direction), t_limit()};
        node = prototype.root;
      } else {
        constexpr uint32_t bits = PackedTriangle::count_bits;
        const uint32_t first = (leaf - BvhNode::leaf_bit) >> bits;
        for (const PackedTriangle& triangle :
             bvhs_.triangles.subspan(first, leaf % (1U << bits) + 1)) {
          if (!rounded.pierces(triangle)) continue;
          offer_triangle(triangle, local, instance);
          rounded.shorten(t_limit());
        }
      }
    }
  }

  [[gnu::always_inline]] void offer_triangle(const PackedTriangle& triangle,
                                             const Ray3<Real>& local,
                                             const MeshInstance* instance) {
    const TriangleCrossing<Real> crossing(
        {cast<Real>(triangle.a), cast<Real>(triangle.b), cast<Real>(triangle.c)}, local);
    const bool is_instanced = instance != nullptr;
    const uint32_t tag = is_instanced ? instance->tag : triangle.tag;
    if (!crossing.is_ahead() || (any_hit && !crossing.stops_light(tag))) return;
    offer(crossing.t,
          any_hit ? TieBand<Real>{} : crossing.band(job_.scene.geometry, ray_, is_instanced, tag),
          {tag & MeshTag::primitive_mask,
           triangle.face + (is_instanced ? instance->first_triangle : 0)});
  }

  /// One loop for the unlisted and the others, so that the test is compiled once.
  [[gnu::always_inline]] void search_shapes(const PackedShapes& shapes) {
    if (shapes.unlisted.empty() && shapes.tree.root == none) return;
    Walk walk(bvhs_.nodes.data(), stack_);
    TreeRay<Real> rounded(shapes.tree, ray_, 1, t_limit());
    uint32_t node = shapes.tree.root;
    for (uint32_t i = 0; !is_done(); ++i) {
      uint32_t entry = none;
      if (i < shapes.unlisted.size()) {
        if (!may_meet(shapes.unlisted[i])) continue;
        entry = shapes.unlisted[i].entry;
      } else {
        rounded.shorten(t_limit());
        entry = walk.next_leaf(rounded, std::exchange(node, none));
        if (entry == none) return;
        entry -= BvhNode::leaf_bit;
      }
      for (const uint32_t primitive : primitives_of(shapes, entry)) {
        if (primitive != none) offer_shape(primitive);
      }
    }
  }

  bool may_meet(const UnlistedShape& shape) const {
    const auto [x, y, z] = ray_.direction;
    return !shape.is_culled ||
           meets_box<Real>(cast<Real>(shape.bounds.low), cast<Real>(shape.bounds.high), ray_.origin,
                           {1 / x, 1 / y, 1 / z}, t_limit());
  }

  std::array<uint32_t, 2> primitives_of(const PackedShapes& shapes, uint32_t entry) const {
    if ((entry & nest_bit) == 0) return {entry, none};
    const auto [first, end] = gather_pair(shapes.nest_starts.data(), entry - nest_bit);
    return balls_around(job_.scene.geometry.primitives, shapes.nested.subspan(first, end - first),
                        ray_.origin);
  }

  [[gnu::always_inline]] void offer_shape(uint32_t id) {
    const Primitive& primitive = job_.scene.geometry.primitives[id];
    Hit hit;
    Real t = infinity;
    if (primitive.is_ball()) {
      t = intersect_ball(primitive.ball, ray_);
    } else if (is_flat(primitive.shape.kind)) {
      t = intersect_flat(primitive.shape, ray_);
    } else {
      t = intersect_widened(job_, primitive.shape, ray_, t_limit(), hit);
      found_.has_overflowed |= t < 0;
    }
    hit.primitive = id;
    if (t >= 0 && t < infinity) offer(t, exact_tie_band(ray_, t), hit);
  }

  /// Negative if a sweep runs out of room.
  [[gnu::noinline]] static Real intersect_widened(const Job& job, const Shape& shape,
                                                  Ray3<Real> ray, Real t_max, Hit& hit) {
    const SweepResult result = intersect_exact(job, shape, lane(ray, 0), lane(t_max, 0));
    hit = result.hit;
    return result.out_of_room ? -1 : max(result.t, 0);
  }

  const Job& job_;
  const PackedBvhs& bvhs_;
  Walk::Stack& stack_;
  Ray3<Real> ray_;
  Found<Real> found_;
  Real tie_ = 0, margin_ = 0, covered_band_ = -1;
};

template <bool any_hit, class Real>
[[gnu::always_inline]] inline Found<Real> trace(const Job& job, Ray3<Real> ray, Real t_max,
                                                LayerRange layers) {
  Real start = 0;
  Real end = t_max;
  Found<Real> beyond{t_max};
  if constexpr (PlainValue<Real>) {
    if (const Geometry& geometry = job.scene.geometry; geometry.section != nullptr) {
      if (const Real t = intersect_uncut_floor(geometry, ray, t_max);
          t < infinity && layers.first == PackedBvhs::opaque)
        beyond = {t, {.primitive = geometry.floor}};
      const KeptStretch kept = clip_to_section(geometry, ray, t_max);
      if (kept.is_empty) return beyond;
      ray.origin = ray.at(start = kept.start);
      end = kept.end;
    }
  }
  Walk::Stack stack;
  Found<Real> found = Search<Real, any_hit>(job, ray, end - start, stack).run(layers);
  if (!found.is_hit()) return {beyond.t, beyond.hit, found.has_overflowed};
  found.t += start;
  return found;
}

/// For the stages that shade too.
template <class Real>
[[gnu::noinline]] Found<Real> trace_apart(const Job& job, Ray3<Real> ray, Real t_max,
                                          LayerRange layers) {
  return trace<false>(job, ray, t_max, layers);
}

}  // namespace lancer::cuda
