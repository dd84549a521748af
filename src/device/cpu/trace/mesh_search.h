#pragma once

#include "device/cpu/accelerator.h"
#include "device/cpu/trace/packet_traversal.h"
#include "device/cpu/trace/stream_traversal.h"
#include "device/cpu/trace/triangle_candidates.h"

namespace lancer::cpu {

/// Offers the triangles that a batch's rays go through, baked and instanced alike.
template <bool any_hit>
class MeshSearch {
 public:
  MeshSearch(const TraceJob& job, std::span<const Bvh> roots, ClosestHit<any_hit>& closest)
      : bvhs_(job.accelerator.meshes()),
        roots_(roots),
        rays_(job.rays),
        closest_(closest),
        candidates_(job, closest),
        stream_(bvhs_.nodes.data(), job.stacks) {}

  void run() {
    for (int first = 0; first < rays_.count; first += lane_count) {
      FloatRay<Floats> rays{};
      const FloatRayScale<Doubles> scale = round_ray<Doubles>(
          load(rays_, first), 1, closest_.t_limits(first), bvhs_.bounds, roots_[0].origin, rays);
      const UInts met = roots_met(rays);
      if (!any(met != 0U)) continue;
      candidates_.note_rays(first, load(rays_, first));
      if (Packet::are_alike(rays_, first, met != 0U) && trace_packet(first, rays, scale, met))
        continue;
      for (size_t k = roots_.size(); k-- > 0;)
        rays.child = select((met & 1U << k) != 0U, roots_[k].root, rays.child);
      (met & (met - 1U)).store(&other_roots_[first]);
      scale.start.store(&starts_[first]);
      stream_.add(first, rays, met != 0U && rays.t_max >= 0);
    }
    stream_.run(*this);
  }

  // What `StreamTraversal` asks for.

  void begin(int i) {
    for_each_bit(other_roots_[i], [&](int k) { stream_.push(stream_.ray(i), roots_[k].root); });
    instance_of_[i] = nullptr;
  }

  void prefetch(uint32_t child) const {
    if (is_instance(child)) {
      prefetch_lines(&instance_at(child), sizeof(MeshInstance));
    } else {
      prefetch_lines(leaf_at(child).row(0), 6 * 64);
    }
  }

  /// Each loop is short, so that the processor overlaps the waits of many rays.
  void visit(const RayList& rays) {
    RayList at_triangles;
    if (has_instances()) {
      RayList at_instance;
      for (const int i : rays) {
        at_instance.add_if(is_instance(stream_.ray(i).child), i);
        at_triangles.add_if(!is_instance(stream_.ray(i).child), i);
      }
      for (const int i : at_instance) enter_instance(i);
    }
    const RayList& tested = has_instances() ? at_triangles : rays;
    PerRay<uint32_t> pierced;
    for (const int i : tested)
      pierced[i] = pierced_by(stream_.ray(i), leaf_at(stream_.ray(i).child));
    RayList piercing;
    for (const int i : tested) piercing.add_if(pierced[i] != 0, i);
    int count = 0;
    const auto offer = [&] {
      candidates_.offer(std::exchange(count, 0), has_instances(), [&](int i) { shorten(i); });
    };
    while (!piercing.empty()) {
      if (count + TraversalStacks::count > candidates_.capacity) offer();
      for (const int i : piercing.take()) {
        candidates_.set(count++, i, leaf_at(stream_.ray(i).child), std::countr_zero(pierced[i]),
                        instance_of_[i]);
        pierced[i] &= pierced[i] - 1;
        piercing.add_if(pierced[i] != 0, i);
      }
    }
    offer();
  }

  bool resume(int i) {
    if (instance_of_[i] == nullptr) return false;
    instance_of_[i] = nullptr;
    stream_.ray(i) = outer_[i].ray;
    starts_[i] = outer_[i].start;
    shorten(i);
    return true;
  }

 private:
  using Packet = PacketTraversal<any_hit>;

  bool has_instances() const { return !bvhs_.instances.empty(); }
  static bool is_instance(uint32_t child) { return (child & MeshInstance::leaf_bit) != 0; }
  const MeshInstance& instance_at(uint32_t child) const {
    return bvhs_.instances[child & (MeshInstance::leaf_bit - 1)];
  }
  TriangleLeaf leaf_at(uint32_t child) const { return {bvhs_.leaves.data(), child}; }

  /// A bit for each.
  UInts roots_met(const FloatRay<Floats>& rays) const {
    UInts met = 0;
    for (size_t k = 0; k < roots_.size(); ++k) {
      const Bvh& root = roots_[k];
      const Bools meets = meets_box(cast<Floats>(root.bounds.low - root.origin),
                                    cast<Floats>(root.bounds.high - root.origin), rays.origin,
                                    rays.inv_direction, rays.t_max);
      met = select(meets, met | 1U << k, met);
    }
    return met;
  }

  static const std::array<size_t, 3>& turned_axes(int axis) {
    static constexpr std::array<std::array<size_t, 3>, 3> axes{{{1, 2, 0}, {2, 0, 1}, {0, 1, 2}}};
    return axes[axis];
  }

  /// A bit for each triangle.
  HWY_INLINE static uint32_t pierced_by(const FloatRay<float>& ray, const TriangleLeaf& leaf) {
    const auto [x, y, z] = turned_axes(ray.axis);
    const float* origin = &ray.origin.x;
    uint32_t bits = 0;
    int first = 0;
    do {
      const auto corner = [&](size_t k) {
        return Vector3<Floats>{Floats::load(leaf.row(3 * x + k) + first),
                               Floats::load(leaf.row(3 * y + k) + first),
                               Floats::load(leaf.row(3 * z + k) + first)};
      };
      bits |= bits_of(pierces<Floats>({origin[x], origin[y], origin[z]}, cast<Floats>(ray.shear),
                                      {corner(0), corner(1), corner(2)}))
              << first;
      first += lane_count;
    } while (lane_count < 16 && first < leaf.size());
    return bits & ((1U << leaf.size()) - 1);
  }

  HWY_INLINE void shorten(int i) {
    FloatRay<float>& ray = stream_.ray(i);
    if constexpr (any_hit) {
      ray.top = rays_.has_ended(i) ? ray.bottom : ray.top;
    } else {
      const double speed = instance_of_[i] == nullptr ? 1 : outer_[i].inner_speed;
      ray.t_max = FloatRayScale<double>{starts_[i], speed}.to_float(closest_.t_limit(i));
    }
  }

  template <class Real>
  HWY_INLINE FloatRayScale<Real> round_in(const MeshInstance& instance, const Ray3<Real>& ray,
                                          Real t_max, FloatRay<FloatOf<Real>>& rounded) const {
    const Ray3<Real> local = cast<Real>(instance.local_from_world) * ray;
    return round_ray(local, length(local.direction), t_max,
                     bvhs_.prototypes[instance.prototype].bounds, {}, rounded);
  }

  void enter_instance(int i) {
    FloatRay<float>& ray = stream_.ray(i);
    const MeshInstance& instance = instance_at(ray.child);
    outer_[i].ray = ray;
    outer_[i].start = starts_[i];
    const FloatRayScale<double> scale = round_in(instance, rays_[i], closest_.t_limit(i), ray);
    starts_[i] = scale.start;
    outer_[i].inner_speed = scale.speed;
    instance_of_[i] = &instance;
    ray.bottom = ray.top;
    stream_.push(ray, bvhs_.prototypes[instance.prototype].root);
  }

  /// Returns false if it gives up. What it has found until then stays found.
  HWY_NOINLINE bool trace_packet(int first, FloatRay<Floats>& rays,
                                 const FloatRayScale<Doubles>& scale, UInts met) {
    rays.t_max = select(met != 0U, rays.t_max, -1);
    int patience = Packet::patience(met != 0U);
    const auto visit = [&](uint32_t child, Bools entering) {
      if (is_instance(child)) {
        trace_packet_in(instance_at(child), first, entering, patience);
      } else if (!visit_leaf(first, rays, entering, leaf_at(child), nullptr)) {
        return;
      }
      rays.t_max = min(rays.t_max, scale.to_float(closest_.t_limits(first)));
    };
    Packet packet(bvhs_.nodes.data(), rays, patience);
    for (size_t k = 0; k < roots_.size(); ++k) {
      if (any((met & 1U << k) != 0U) && !packet.run(roots_[k].root, visit)) return false;
    }
    return true;
  }

  HWY_NOINLINE void trace_packet_in(const MeshInstance& instance, int first, Bools entering,
                                    int& patience) {
    FloatRay<Floats> rays;
    const FloatRayScale<Doubles> scale = round_in(
        instance, load(rays_, first), select(entering, closest_.t_limits(first), -1), rays);
    patience += 8;
    Packet(bvhs_.nodes.data(), rays, patience)
        .run(bvhs_.prototypes[instance.prototype].root, [&](uint32_t child, Bools in_leaf) {
          if (visit_leaf(first, rays, in_leaf, leaf_at(child), &instance))
            rays.t_max = min(rays.t_max, scale.to_float(closest_.t_limits(first)));
        });
  }

  /// Tests each triangle across the rays, or each ray across the triangles: whichever are fewer.
  /// Returns whether any was pierced.
  HWY_INLINE bool visit_leaf(int first, const FloatRay<Floats>& rays, Bools entering,
                             const TriangleLeaf& leaf, const MeshInstance* instance) {
    std::array<int, 16 * lane_count + lane_count> pairs;  // 16 times the lane, plus the slot.
    int count = 0;
    const int axis = lane(rays.axis, std::countr_zero(bits_of(entering)));
    if (leaf.size() <= count_of(entering) && !any(entering && rays.axis != axis)) {
      const auto [x, y, z] = turned_axes(axis);
      const Floats* origin = &rays.origin.x;
      for (int slot = 0; slot < leaf.size(); ++slot) {
        const auto corner = [&](size_t k) {
          return Vector3<Floats>{leaf.row(3 * x + k)[slot], leaf.row(3 * y + k)[slot],
                                 leaf.row(3 * z + k)[slot]};
        };
        const Bools through =
            entering && pierces<Floats>({origin[x], origin[y], origin[z]}, rays.shear,
                                        {corner(0), corner(1), corner(2)});
        ((Ints::iota() << 4) + slot).compress(through, &pairs[count]);
        count += count_of(through);
      }
    } else {
      for_each_lane(entering, [&](int i) {
        for_each_bit(pierced_by(lane(rays, i), leaf),
                     [&](int slot) { pairs[count++] = 16 * i + slot; });
      });
    }
    for (int k = 0; k < count; ++k)
      candidates_.set(k, first + (pairs[k] >> 4), leaf, pairs[k] & 15, instance);
    candidates_.offer(count, instance != nullptr, [](int /*ray*/) {});
    return count > 0;
  }

  /// What a ray goes back to when it leaves an instance.
  struct Outer {
    FloatRay<float> ray;
    double start, inner_speed;
  };

  const MeshBvhs& bvhs_;
  std::span<const Bvh> roots_;
  const RayBatch& rays_;
  ClosestHit<any_hit>& closest_;
  TriangleCandidates<any_hit> candidates_;
  StreamTraversal<any_hit> stream_;
  PerRay<uint32_t> other_roots_;  ///< A bit for each that it meets after its first.
  PerRay<double> starts_;
  PerRay<const MeshInstance*> instance_of_;
  union {
    PerRay<Outer> outer_;  // Only set for rays in an instance.
  };
};

}  // namespace lancer::cpu
