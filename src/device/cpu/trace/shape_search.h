#pragma once

#include "compile/bvh/builder.h"
#include "device/cpu/accelerator.h"
#include "device/cpu/trace/closest_hit.h"
#include "device/cpu/trace/packet_traversal.h"
#include "device/cpu/trace/stream_traversal.h"

namespace lancer::cpu {

/// One ray against a shape that has no vector form. Not inlined, since it is large.
HWY_NOINLINE HWY_FLATTEN inline SweepResult intersect_shape(const TraceJob& job, const Shape& shape,
                                                            const Ray& ray, double t_max) {
  if (shape.kind != ShapeKind::solid) {
    const Crossing crossing = first_crossing(shape, ray);
    return {crossing.t, {.face = crossing.face}};
  }
  return job.memory.sweep<SimdBoxes>(job.scene, shape, ray, t_max);
}

/// Offers the exact shapes and solids that a batch's rays meet.
template <bool any_hit>
class ShapeSearch {
 public:
  ShapeSearch(const TraceJob& job, const ShapeBvh& shapes, ClosestHit<any_hit>& closest)
      : job_(job),
        shapes_(shapes),
        primitives_(job.scene.geometry.primitives),
        rays_(job.rays),
        closest_(closest),
        stream_(shapes.nodes.data(), job.stacks) {}

  void run() {
    for (const uint32_t id : shapes_.unlisted) test_all(id);
    const Bvh& bvh = shapes_.bvh;
    if (bvh.root == none) return;
    for (int first = 0; first < rays_.count; first += lane_count) {
      FloatRay<Floats> rays{.child = bvh.root};
      const FloatRayScale<Doubles> scale = round_ray<Doubles>(
          load(rays_, first), 1, closest_.t_limits(first), bvh.bounds, bvh.origin, rays);
      const Bools meets = meets_box(cast<Floats>(bvh.bounds.low - bvh.origin),
                                    cast<Floats>(bvh.bounds.high - bvh.origin), rays.origin,
                                    rays.inv_direction, rays.t_max);
      if (!any(meets)) continue;
      rays.t_max = select(meets, rays.t_max, -1);
      if (Packet::are_alike(rays_, first, meets) && trace_packet(first, rays, scale)) continue;
      scale.start.store(&starts_[first]);
      stream_.add(first, rays, rays.t_max >= 0);
    }
    stream_.run(*this);
  }

  // What `StreamTraversal` asks for.

  static void begin(int /*i*/) {}
  static bool resume(int /*i*/) { return false; }

  void prefetch(uint32_t child) const {
    if (!is_nest(child)) hwy::Prefetch(&primitives_[child - BvhNode::leaf_bit].ball);
  }

  void visit(const RayList& rays) {
    const auto id_at = [&](int i) { return stream_.ray(i).child - BvhNode::leaf_bit; };
    RayList hopeful;
    for (const int i : rays) hopeful.add_if(is_nest(id_at(i)) || may_hit(i, id_at(i)), i);
    for (const int i : hopeful) {
      test_one(id_at(i), i);
      FloatRay<float>& ray = stream_.ray(i);
      ray.t_max = FloatRayScale<double>{starts_[i], 1}.to_float(closest_.t_limit(i));
      if (any_hit && rays_.has_ended(i)) ray.top = ray.bottom;
    }
  }

 private:
  using Packet = PacketTraversal<any_hit>;

  static bool is_nest(uint32_t id) { return (id & nest_bit) != 0; }

  /// Most rays that enter a ball's box pass it by, or have just left it. With no branch.
  bool may_hit(int i, uint32_t id) const {
    const Ball& ball = primitives_[id].ball;
    const Vec3 to_center = ball.center - rays_.origin[i];
    const double nearest = std::max(0.0, dot(to_center, rays_.direction[i]));
    const double gap_squared = length_squared(to_center - nearest * rays_.direction[i]);
    return gap_squared < (ball.radius > 0 ? square(ball.radius) : infinity);
  }

  HWY_NOINLINE bool trace_packet(int first, FloatRay<Floats>& rays,
                                 const FloatRayScale<Doubles>& scale) {
    int patience = Packet::patience(rays.t_max >= 0);
    return Packet(shapes_.nodes.data(), rays, patience)
        .run(shapes_.bvh.root, [&](uint32_t child, Bools entering) {
          if (test_lanes(child - BvhNode::leaf_bit, first, entering))
            rays.t_max = min(rays.t_max, scale.to_float(closest_.t_limits(first)));
        });
  }

  void test_all(uint32_t id) {
    const uint32_t outermost = is_nest(id) ? shapes_.nests[id - nest_bit][0] : id;
    const Bounds& bounds = job_.accelerator.geometry().primitive_bounds[outermost];
    const bool culls = !bounds.is_infinite() && !has_vector_form(id);
    const Bounds box = culls ? grow(bounds, compile::float_margin(bounds)) : bounds;
    if (culls && !std::exchange(has_inverses_, true)) {
      for (int i = 0; i < rays_.count || i % lane_count != 0; i += lane_count) {
        const auto [x, y, z] = load(rays_.direction, i);
        inv_directions_[i / lane_count] = {1 / x, 1 / y, 1 / z};
      }
    }
    for (int first = 0; first < rays_.count; first += lane_count) {
      const Doubles t_max = closest_.t_limits(first);
      const Bools active =
          culls ? meets_box(cast<Doubles>(box.low), cast<Doubles>(box.high),
                            load(rays_.origin, first), inv_directions_[first / lane_count], t_max)
                : t_max >= 0;
      if (any(active)) test_lanes(id, first, active);
    }
  }

  bool has_vector_form(uint32_t id) const {
    return !is_nest(id) && (primitives_[id].is_ball() || is_flat(primitives_[id].shape.kind));
  }

  /// Returns false if no ray has changed.
  HWY_INLINE bool test_lanes(uint32_t id, int first, Bools active) {
    if (!has_vector_form(id)) {
      for_each_lane(active, [&](int i) { test_one(id, first + i); });
      return true;
    }
    const Primitive& primitive = primitives_[id];
    const Doubles t = primitive.is_ball() ? intersect_ball(primitive.ball, load(rays_, first))
                                          : intersect_flat(primitive.shape, load(rays_, first));
    const Bools near = active && t <= closest_.t_limits(first) && t < infinity;
    for_each_lane(near, [&](int i) { closest_.offer_exact(first + i, lane(t, i), {id}); });
    return any(near);
  }

  void test_one(uint32_t id, int i) {
    if (is_nest(id)) return test_nest(shapes_.nests[id - nest_bit], i);
    const Primitive& primitive = primitives_[id];
    SweepResult found = primitive.is_ball()
                            ? SweepResult{intersect_ball(primitive.ball, rays_[i])}
                            : intersect_shape(job_, primitive.shape, rays_[i], closest_.t_limit(i));
    found.hit.primitive = id;
    if (found.t < infinity) closest_.offer_exact(i, found.t, found.hit);
  }

  HWY_NOINLINE void test_nest(const std::vector<uint32_t>& nest, int i) {
    for (const uint32_t id : balls_around(primitives_, nest, rays_.origin[i])) {
      if (id == none) continue;
      if (const double t = intersect_ball(primitives_[id].ball, rays_[i]); t < infinity)
        closest_.offer_exact(i, t, {id});
    }
  }

  const TraceJob& job_;
  const ShapeBvh& shapes_;
  std::span<const Primitive> primitives_;
  const RayBatch& rays_;
  ClosestHit<any_hit>& closest_;
  StreamTraversal<any_hit> stream_;
  PerRay<double> starts_;
  union {
    std::array<Vector3<Doubles>, batch_size / lane_count> inv_directions_;
  };
  bool has_inverses_ = false;
};

}  // namespace lancer::cpu
