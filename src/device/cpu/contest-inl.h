#if defined(LANCER_RENDER_CONTEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_CONTEST_INL_H
#undef LANCER_RENDER_CONTEST_INL_H
#else
#define LANCER_RENDER_CONTEST_INL_H
#endif

#include "compile/bvh/builder.h"
#include "device/cpu/accelerator.h"
#include "device/cpu/lanes-inl.h"
#include "device/cpu/tracer.h"
#include "kernel/geometry/ray_offset.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

/// As many rays as a register has floats: the width that Embree traces natively.
inline constexpr int packet_size = 2 * lane_count;

/// One ray against a shape that has no vector form. Not inlined, since it is large.
HWY_NOINLINE HWY_FLATTEN inline kernel::SweepResult meet_shape(const Tracer::Job& job,
                                                               const kernel::Shape& shape,
                                                               const Ray& ray, double t_max) {
  if (shape.kind != kernel::ShapeKind::solid) {
    const kernel::Crossing crossing = kernel::first_crossing(shape, ray);
    return {crossing.t, {.face = crossing.face}};
  }
  const kernel::Geometry& geometry = job.scene.geometry;
  while (true) {
    const kernel::SweepResult result =
        kernel::Sweep<Boxes>(geometry, job.scene.materials, geometry.solids.solids[shape.index],
                             shape.local_from_outer * ray, t_max, job.memory.scratch())
            .run();
    if (!result.out_of_room) return result;
    job.memory.grow();
  }
}

/// As `meet_ball`, for one ray.
inline double distance_to(const kernel::Ball& ball, const Ray& ray) {
  double t = infinity;
  spans(kernel::Sphere{ball.radius}, {ray.origin - ball.center, ray.direction},
        [&](const kernel::Span& span) { t = span.enter.t > 0 ? span.enter.t : span.exit.t; });
  return t > 0 ? t : infinity;
}

/// Tests rays against single parts, in doubles, and keeps each ray's winner. With `any`, the first
/// hit ends a ray.
template <bool any>
class Contest {
 public:
  explicit Contest(const Tracer::Job& job)
      : job_(job), rays_(job.rays), geometry_(job.scene.geometry) {
    for (int i = rays_.count; i % packet_size != 0; ++i)
      rays_.set(i, {{}, {1, 1, 1}}, RayBatch::ended);
    if constexpr (!any) {
      for (int i = 0; i < rays_.count; ++i) (*job.hits)[i] = {};
      std::fill_n(ties_.begin(), std::min(rays_.count + lane_count, batch_size), 0.0);
    }
  }

  /// Tests the rays from `first` to `end`, as many at once as fit a register.
  void test(uint32_t primitive_index, int first, int end) {
    const kernel::Primitive& primitive = geometry_.primitives[primitive_index];
    if (primitive.ball.radius > 0) {
      for (int i = first; i < end; i += lane_count)
        offer_lanes(primitive_index, i,
                    meet_ball(primitive.ball, load(rays_.origin, i), load(rays_.direction, i)));
      return;
    }
    const Bounds& bounds = job_.accelerator.geometry().primitive_bounds[primitive_index];
    const bool culls = !bounds.is_infinite();
    const Bounds grown = culls ? grow(bounds, compile::float_margin(bounds)) : bounds;
    for (int i = first; i < end; i += lane_count) {
      uint32_t active = bits_of(culls ? meet(grown, i).mask : load(rays_.t_max, i) >= all(0));
      if (active != 0 && primitive.shape.kind == kernel::ShapeKind::rectangle) {
        offer_lanes(
            primitive_index, i,
            meet_rectangle(primitive.shape, load(rays_.origin, i), load(rays_.direction, i)));
        continue;
      }
      for (; active != 0; active &= active - 1)
        test_one(primitive_index, i + std::countr_zero(active));
    }
  }

  /// Where the rays from `first` on enter a box.
  Meeting meet(const Bounds& bounds, int first) {
    if (!std::exchange(has_paces_, true)) find_paces();
    return meet_bounds(bounds, load(rays_.origin, first), load(paces_, first),
                       load(rays_.t_max, first));
  }

  /// Returns whether the ray's reach has changed.
  bool test_one(uint32_t primitive_index, int i) {
    const kernel::Primitive& primitive = geometry_.primitives[primitive_index];
    const double t_max = rays_.t_max[i];
    kernel::SweepResult found =
        primitive.ball.radius > 0
            ? kernel::SweepResult{distance_to(primitive.ball, rays_[i])}
            : meet_shape(job_, primitive.shape, rays_[i], t_max + (any ? 0 : ties_[i]));
    found.hit.primitive = primitive_index;
    if (found.t < infinity) offer_exact(i, found.t, found.hit);
    return rays_.t_max[i] != t_max;
  }

  /// Tests every ray against every wall, and offers only the nearest. The first wins a tie.
  void test_walls(std::span<const kernel::Wall> walls) {
    alignas(64) PerRay<double> distances;
    alignas(64) PerRay<double> codes;  // Twice the wall's index, plus that of its triangle.
    for (int first = 0; first < rays_.count; first += lane_count) {
      const Lanes3 origin = load(rays_.origin, first);
      const Lanes3 direction = load(rays_.direction, first);
      Lanes t_max = load(rays_.t_max, first);
      Lanes nearest = all(-1);
      Lanes number = all(0);
      for (const kernel::Wall& wall : walls) {
        Lanes diagonal = all(0);
        const Meeting meeting =
            meet_wall(wall, origin, direction, t_max * all(1 - kernel::double_error / 2), diagonal);
        t_max = hn::IfThenElse(meeting.mask, meeting.t, t_max);
        nearest = hn::IfThenElse(meeting.mask,
                                 number + hn::IfThenElseZero(diagonal > all(1), all(1)), nearest);
        number = number + all(2);
      }
      if constexpr (any) {
        hn::Store(hn::IfThenElse(nearest < all(0), t_max, all(RayBatch::ended)), doubles,
                  &rays_.t_max[first]);
      } else {
        hn::Store(t_max, doubles, &distances[first]);
        hn::Store(nearest, doubles, &codes[first]);
      }
    }
    if constexpr (any) return;
    RayList stopped;
    for (int i = 0; i < rays_.count; ++i) stopped.add_if(codes[i] >= 0, i);
    for (const int i : stopped) {
      const auto code = static_cast<uint32_t>(codes[i]);
      const kernel::Wall& wall = walls[code / 2];
      const double cosine = std::abs(lancer::dot(rays_.direction[i], wall.normal));
      offer(i, distances[i], 0.5 * wall.ray_offset / cosine,
            {.primitive = wall.primitive, .face = wall.triangles[code % 2], .wall = &wall});
    }
  }

  /// The triangle was found in floats, at about `rough_t`. Its plane gives the exact place.
  void offer_triangle(int i, uint32_t primitive_index, uint32_t triangle_index, double rough_t) {
    const kernel::Shape& shape = geometry_.primitives[primitive_index].shape;
    const Ray local = shape.local_from_outer * rays_[i];
    const kernel::Triangle triangle = geometry_.meshes.triangle(triangle_index);
    const Vec3 normal = triangle.area_vector();
    const double pace = 1 / lancer::dot(local.direction, normal);
    const double t = lancer::dot(triangle.a - local.origin, normal) * pace;
    const double tie =
        0.5 * kernel::triangle_ray_offset(triangle, normal, kernel::float_error) * std::abs(pace);
    // A ray in the triangle's own plane could meet that plane anywhere.
    const bool is_sound = std::abs(t - rough_t) <= 1e-3 * rough_t + 8 * tie && std::isfinite(tie);
    offer(i, is_sound ? std::max(t, 0.0) : rough_t, is_sound ? tie : 0,
          {primitive_index, triangle_index});
  }

 private:
  void find_paces() {
    for (int i = 0; i < rays_.count || i % packet_size != 0; i += lane_count) {
      const Lanes3 direction = load(rays_.direction, i);
      hn::Store(all(1) / direction.x, doubles, &paces_.x[i]);
      hn::Store(all(1) / direction.y, doubles, &paces_.y[i]);
      hn::Store(all(1) / direction.z, doubles, &paces_.z[i]);
    }
  }

  void offer_lanes(uint32_t primitive_index, int first, const Meeting& meeting) {
    const Lanes t_max =
        any ? load(rays_.t_max, first) : load(rays_.t_max, first) + load(ties_, first);
    const uint32_t near = bits_of(hn::And(meeting.mask, meeting.t <= t_max));
    if (near == 0) return;
    HWY_ALIGN std::array<double, lane_count> t;
    hn::Store(meeting.t, doubles, t.data());
    for (uint32_t rest = near; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      offer_exact(first + lane, t[lane], {primitive_index});
    }
  }

  void offer_exact(int i, double t, const kernel::Hit& hit) {
    offer(i, t, any ? 0 : 0.5 * kernel::point_ray_offset(rays_[i].origin, t), hit);
  }

  /// Hits within `tie` of each other coincide, and rank decides. A tie is less than the winner's
  /// clearance, so the rays that leave it are not stopped by the loser.
  void offer(int i, double t, double tie, const kernel::Hit& hit) {
    double& t_max = rays_.t_max[i];
    if constexpr (any) {
      if (t <= t_max) t_max = RayBatch::ended;
    } else {
      kernel::Hit& best = (*job_.hits)[i];
      const double band = best.primitive == kernel::none ? 0 : std::max(tie, ties_[i]);
      if (t > t_max + band) return;
      if (best.primitive != kernel::none && t >= t_max - band &&
          !outranks(hit.primitive, best.primitive))
        return;
      best = hit;
      t_max = t;
      ties_[i] = tie;
    }
  }

  bool outranks(uint32_t a, uint32_t b) const {
    return std::pair(geometry_.primitives[a].rank, a) < std::pair(geometry_.primitives[b].rank, b);
  }

  const Tracer::Job& job_;
  RayBatch& rays_;
  const kernel::Geometry& geometry_;
  alignas(64) PerRay<double> ties_;
  Vec3PerRay paces_;
  bool has_paces_ = false;
};

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
