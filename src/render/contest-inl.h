#if defined(LANCER_RENDER_CONTEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_CONTEST_INL_H
#undef LANCER_RENDER_CONTEST_INL_H
#else
#define LANCER_RENDER_CONTEST_INL_H
#endif

#include "kernel/clearance.h"
#include "render/lanes-inl.h"
#include "render/tracer.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::render::HWY_NAMESPACE {

/// One ray against a shape that has no vector form. Not inlined, since it is large.
HWY_NOINLINE HWY_FLATTEN inline kernel::SweepResult meet_shape(const Tracer::Job& job,
                                                               const kernel::Shape& shape,
                                                               const Ray& ray, double reach) {
  if (shape.kind != kernel::ShapeKind::solid) {
    const kernel::Crossing crossing = kernel::first_crossing(shape, ray);
    return {crossing.t, {.face = crossing.face}};
  }
  const kernel::Geometry& geometry = job.scene.geometry;
  while (true) {
    const kernel::SweepResult result =
        kernel::Sweep<Boxes>(geometry, job.scene.materials, geometry.solids.solids[shape.index],
                             shape.local_from_outer * ray, reach, job.memory.scratch())
            .run();
    if (!result.out_of_room) return result;
    job.memory.grow();
  }
}

/// Tests rays against single parts, in doubles, and keeps each ray's winner. With `any`, the first
/// hit ends a ray.
template <bool any>
class Contest {
 public:
  explicit Contest(const Tracer::Job& job)
      : job_(job), rays_(job.rays), geometry_(job.scene.geometry) {
    if constexpr (!any) {
      for (int i = 0; i < rays_.count; ++i) (*job.hits)[i] = {};
      std::fill_n(ties_.begin(), std::min(rays_.count + lane_count, kernel::batch_size), 0.0);
    }
  }

  /// Tests those rays from `first` on that have a bit in `active`, as many as fit a register.
  /// Returns the bits of those whose reach may have changed.
  uint32_t test(uint32_t part_index, int first, uint32_t active) {
    const kernel::Part& part = geometry_.parts[part_index];
    if (part.ball.radius > 0) {
      return offer_lanes(
          part_index, first, active,
          meet_ball(part.ball, load(rays_.origin, first), load(rays_.direction, first)));
    }
    if (part.shape.kind == kernel::ShapeKind::rectangle) {
      return offer_lanes(
          part_index, first, active,
          meet_rectangle(part.shape, load(rays_.origin, first), load(rays_.direction, first)));
    }
    for (uint32_t rest = active; rest != 0; rest &= rest - 1)
      test_one(part_index, first + std::countr_zero(rest));
    return active;
  }

  /// Tests every ray against every wall, and offers only the nearest. The first wins a tie.
  void test_walls(std::span<const kernel::Wall> walls) {
    alignas(64) kernel::PerRay<double> distances;
    alignas(64) kernel::PerRay<double> codes;  // Twice the wall's index, plus that of its triangle.
    for (int first = 0; first < rays_.count; first += lane_count) {
      const Lanes3 origin = load(rays_.origin, first);
      const Lanes3 direction = load(rays_.direction, first);
      Lanes reach = load(rays_.reach, first);
      Lanes nearest = all(-1);
      Lanes number = all(0);
      for (const kernel::Wall& wall : walls) {
        Lanes diagonal = all(0);
        const Meeting meeting =
            meet_wall(wall, origin, direction, reach * all(1 - kernel::double_error / 2), diagonal);
        reach = hn::IfThenElse(meeting.mask, meeting.t, reach);
        nearest = hn::IfThenElse(meeting.mask,
                                 number + hn::IfThenElseZero(diagonal > all(1), all(1)), nearest);
        number = number + all(2);
      }
      if constexpr (any) {
        hn::Store(hn::IfThenElse(nearest < all(0), reach, all(kernel::RayBatch::ended)), doubles,
                  &rays_.reach[first]);
      } else {
        hn::Store(reach, doubles, &distances[first]);
        hn::Store(nearest, doubles, &codes[first]);
      }
    }
    if constexpr (any) return;
    kernel::RayList stopped;
    for (int i = 0; i < rays_.count; ++i) stopped.add_if(codes[i] >= 0, i);
    for (const int i : stopped) {
      const auto code = static_cast<uint32_t>(codes[i]);
      const kernel::Wall& wall = walls[code / 2];
      const double cosine = std::abs(lancer::dot(rays_.direction[i], wall.normal));
      offer(i, distances[i], 0.5 * wall.clearance / cosine,
            {.part = wall.part, .face = wall.triangles[code % 2], .wall = &wall});
    }
  }

  /// Embree has found the triangle in floats, at about `rough_t`. Its plane gives the exact place.
  void offer_triangle(int i, uint32_t part_index, uint32_t triangle_index, double rough_t) {
    const kernel::Shape& shape = geometry_.parts[part_index].shape;
    const Ray local = shape.local_from_outer * rays_[i];
    const kernel::Triangle triangle = geometry_.meshes.triangle(triangle_index);
    const Vec3 normal = triangle.area_vector();
    const double pace = 1 / lancer::dot(local.direction, normal);
    const double t = lancer::dot(triangle.a - local.origin, normal) * pace;
    const double tie =
        0.5 * kernel::triangle_clearance(triangle, normal, kernel::float_error) * std::abs(pace);
    // A ray in the triangle's own plane could meet that plane anywhere.
    const bool is_sound = std::abs(t - rough_t) <= 1e-3 * rough_t + 8 * tie && std::isfinite(tie);
    offer(i, is_sound ? std::max(t, 0.0) : rough_t, is_sound ? tie : 0,
          {part_index, triangle_index});
  }

 private:
  void test_one(uint32_t part_index, int i) {
    const double reach = rays_.reach[i] + (any ? 0 : ties_[i]);
    kernel::SweepResult found =
        meet_shape(job_, geometry_.parts[part_index].shape, rays_[i], reach);
    found.hit.part = part_index;
    if (found.t < infinity) offer_exact(i, found.t, found.hit);
  }

  uint32_t offer_lanes(uint32_t part_index, int first, uint32_t active, const Meeting& meeting) {
    const Lanes reach =
        any ? load(rays_.reach, first) : load(rays_.reach, first) + load(ties_, first);
    const uint32_t near = active & bits_of(hn::And(meeting.mask, meeting.t <= reach));
    HWY_ALIGN std::array<double, lane_count> t;
    hn::Store(meeting.t, doubles, t.data());
    for (uint32_t rest = near; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      offer_exact(first + lane, t[lane], {part_index});
    }
    return near;
  }

  void offer_exact(int i, double t, const kernel::Hit& hit) {
    offer(i, t, any ? 0 : 0.5 * kernel::point_clearance(rays_[i].origin, t), hit);
  }

  /// Hits within `tie` of each other coincide, and rank decides. A tie is less than the winner's
  /// clearance, so the rays that leave it are not stopped by the loser.
  void offer(int i, double t, double tie, const kernel::Hit& hit) {
    double& reach = rays_.reach[i];
    if constexpr (any) {
      if (t <= reach) reach = kernel::RayBatch::ended;
    } else {
      kernel::Hit& best = (*job_.hits)[i];
      const double band = best.part == kernel::none ? 0 : std::max(tie, ties_[i]);
      if (t > reach + band) return;
      if (best.part != kernel::none && t >= reach - band && !outranks(hit.part, best.part)) return;
      best = hit;
      reach = t;
      ties_[i] = tie;
    }
  }

  bool outranks(uint32_t a, uint32_t b) const {
    return std::pair(geometry_.parts[a].rank, a) < std::pair(geometry_.parts[b].rank, b);
  }

  const Tracer::Job& job_;
  kernel::RayBatch& rays_;
  const kernel::Geometry& geometry_;
  alignas(64) kernel::PerRay<double> ties_;
};

}  // namespace lancer::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
