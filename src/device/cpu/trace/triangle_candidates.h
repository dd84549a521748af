#pragma once

#include "device/cpu/mesh_bvhs.h"
#include "device/cpu/trace/closest_hit.h"
#include "kernel/geometry/triangle_crossing.h"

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
        closest_.offer(ray, t_[i], {tie_[i], margin_[i]}, {primitive_[i], face_[i]});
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
    Bools is_instanced = false;
    if (has_instances) is_instanced = into_instances(first, is_set, ray, face, tag);

    const auto corner = [&](size_t k) {
      return cast<Doubles>(Vector3<Floats>{row(k), row(3 + k), row(6 + k)});
    };
    const TriangleCrossing<Doubles> crossing({corner(0), corner(1), corner(2)}, ray);
    crossing.t.store(t_.data());
    const Bools is_ahead = is_set && crossing.is_ahead();
    if constexpr (any_hit) return is_ahead && crossing.stops_light(tag);

    const auto [tie, margin] = crossing.band(geometry_, world, is_instanced, tag);
    tie.store(tie_.data());
    margin.store(margin_.data());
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
