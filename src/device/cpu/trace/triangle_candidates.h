#pragma once

#include "device/cpu/mesh_bvhs.h"
#include "device/cpu/trace/closest_hit.h"

namespace lancer::cpu {

/// Triangles that floats have found a ray's line to go through. Their planes then give the exact
/// distances, in doubles and a register at a time.
template <bool any_hit>
class TriangleCandidates {
 public:
  static constexpr int capacity = batch_size;

  TriangleCandidates(const TraceJob& job, ClosestHit<any_hit>& closest)
      : geometry_(job.scene.geometry), rays_(job.rays), closest_(closest) {}

  /// Call before any of the rays from `first` on is a candidate's.
  HWY_INLINE void note_rays(int first, const Ray3<Doubles>& rays) {
    scatter(world_rays_.data(), Ints::iota() + first, rays);
  }

  /// Fills place `k`.
  HWY_INLINE void set(int k, int ray, const TriangleLeaf& leaf, int slot,
                      const MeshInstance* instance) {
    unrolled<TriangleLeaf::rows>([&](size_t row) { rows_[row][k] = leaf.row(row)[slot]; });
    ray_of_[k] = ray;
    instance_of_[k] = instance;
  }

  /// Offers the first `count`. Calls `changed(ray)` after each that is ahead of its ray.
  template <class Changed>
  HWY_INLINE void offer(int count, bool has_instances, Changed changed) {
    for (int first = 0; first < count; first += lane_count) {
      const Bools is_set = Bools::first(count - first);
      for_each_lane(measure(first, is_set, has_instances), [&](int i) {
        const int ray = ray_of_[first + i];
        closest_.offer(ray, t_[i], tie_[i], margin_[i], {primitive_[i], face_[i]});
        changed(ray);
      });
    }
  }

 private:
  HWY_INLINE Bools measure(int first, Bools is_set, bool has_instances) {
    const Ints index = select(is_set, Ints::load(&ray_of_[first]), ray_of_[first]);
    const Ray3<Doubles> world = gather(world_rays_.data(), index);
    Ray3<Doubles> ray{world.origin - cast<Doubles>(geometry_.mesh_origin), world.direction};
    const auto row = [&](size_t k) { return Floats::load(&rows_[k][first]); };
    auto face = std::bit_cast<UInts>(row(TriangleLeaf::face_row));
    auto tag = std::bit_cast<UInts>(row(TriangleLeaf::tag_row));
    Doubles speed = 1;
    Bools is_instanced = false;
    if (has_instances) is_instanced = into_instances(first, is_set, ray, face, tag);
    if (has_instances) speed = select(is_instanced, length(ray.direction), 1);

    const auto corner = [&](size_t k) {
      return cast<Doubles>(Vector3<Floats>{row(k), row(3 + k), row(6 + k)});
    };
    const BasicTriangle<Doubles> triangle{corner(0), corner(1), corner(2)};
    const Vector3<Doubles> normal = triangle.area_vector();
    const Doubles inv_approach = 1 / dot(ray.direction, normal);
    const Doubles t = dot(triangle.a - ray.origin, normal) * inv_approach;
    t.store(t_.data());
    const Bools is_ahead = is_set && t > 0 && t < infinity;
    if constexpr (any_hit) {
      return is_ahead && (tag & select(inv_approach > 0, UInts(MeshTag::passes_along),
                                       MeshTag::passes_against)) == 0U;
    }
    // At least one over the cosine, but a ray in the triangle's plane must not tie with all.
    const Doubles slant = min(dot(abs(normal), splat<Doubles>(speed * abs(inv_approach))), 1e4);
    Doubles offset = triangle_ray_offset(triangle, normal, float_error) * abs(inv_approach) +
                     point_ray_offset(world.origin, t);
    if (has_instances)
      offset += select(is_instanced, 0.5 * slant * instance_ray_offset(geometry_, world.at(t)), 0);
    // What passes through a decal skips the whole of its offset.
    const Doubles margin = offset + slant * geometry_.min_ray_offset;
    margin.store(margin_.data());
    select((tag & MeshTag::decal) != 0U, margin, 0.5 * offset).store(tie_.data());
    (tag & MeshTag::primitive_mask).store(primitive_.data());
    face.store(face_.data());
    return is_ahead;
  }

  /// Returns the lanes that are in one.
  HWY_NOINLINE Bools into_instances(int first, Bools is_set, Ray3<Doubles>& ray, UInts& face,
                                    UInts& tag) const {
    Ints is_instanced = 0;
    for_each_lane(is_set, [&](int i) {
      const MeshInstance* instance = instance_of_[first + i];
      if (instance == nullptr) return;
      set_lane(ray, i, instance->local_from_world * rays_[ray_of_[first + i]]);
      set_lane(face, i, lane(face, i) + instance->first_triangle);
      set_lane(tag, i, instance->tag);
      set_lane(is_instanced, i, 1);
    });
    return is_instanced != 0;
  }

  template <class T>
  using PerLane = std::array<T, lane_count>;

  const Geometry& geometry_;
  const RayBatch& rays_;
  ClosestHit<any_hit>& closest_;
  union {
    PerRay<Ray> world_rays_;  // Whole, since they are gathered.
  };
  alignas(64) std::array<std::array<float, capacity + 16>, TriangleLeaf::rows> rows_;
  alignas(64) std::array<int, capacity> ray_of_;
  std::array<const MeshInstance*, capacity> instance_of_;
  alignas(64) PerLane<double> t_, tie_, margin_;
  alignas(64) PerLane<uint32_t> primitive_, face_;
};

}  // namespace lancer::cpu
