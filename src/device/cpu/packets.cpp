// Takes a batch of rays through each kind of geometry, with code for each instruction set.

#include "device/cpu/accelerator.h"
#include "device/cpu/targets.h"
#include "device/cpu/tracer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/packets.cpp"
#include <hwy/foreach_target.h>
// After the line above.
#include <hwy/cache_control.h>

#include "device/cpu/trees/shapes-inl.h"
#include "device/cpu/trees/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {
namespace {

#if HWY_MAX_BYTES >= 64
using Packet = RTCRayHit16;
constexpr auto embree_intersect = rtcIntersect16;
constexpr auto embree_occluded = rtcOccluded16;
#elif HWY_MAX_BYTES >= 32
using Packet = RTCRayHit8;
constexpr auto embree_intersect = rtcIntersect8;
constexpr auto embree_occluded = rtcOccluded8;
#else
using Packet = RTCRayHit4;
constexpr auto embree_intersect = rtcIntersect4;
constexpr auto embree_occluded = rtcOccluded4;
#endif

constexpr hn::ScalableTag<int32_t> integers;

template <bool any>
class PacketTracer {
 public:
  explicit PacketTracer(const Tracer::Job& job) : job_(job), rays_(job.rays), contest_(job) {}

  /// Triangles go first: Embree keeps only the nearest, and a shape that ties must be offered
  /// after.
  void trace(const LayerIndex& index) {
    if (!index.walls.empty()) contest_.test_walls(index.walls);
    if (!index.baked.nodes.empty()) trace_baked(index);
    if (index.meshes.scene) trace_meshes(index);
    for (const uint32_t primitive : index.unlisted) contest_.test(primitive, 0, rays_.count);
    if (!index.shapes.nodes.empty()) ShapeSearch<any>(index.shapes, job_, contest_).run();
  }

 private:
  /// Rounds rays to floats, from where they enter the hierarchy so that a far origin costs no
  /// precision. Returns a bit for each that does enter.
  uint32_t pack(const Hierarchy& hierarchy, int first) {
    constexpr hn::Rebind<float, decltype(doubles)> narrowed;
    auto& out = packet_.ray;
    uint32_t active = 0;
    for (int lane = 0; lane < packet_size; lane += lane_count) {
      const int i = first + lane;
      const Meeting entry = contest_.meet(hierarchy.bounds, i);
      active |= bits_of(entry.mask) << static_cast<unsigned>(lane);
      const Lanes start = hn::IfThenElseZero(entry.mask, entry.t);
      const Lanes3 direction = load(rays_.direction, i);
      const Lanes3 origin = along(load(rays_.origin, i) - all(hierarchy.origin), start, direction);
      const auto put = [&](Lanes values, float* to) HWY_ATTR {
        hn::Store(hn::DemoteTo(narrowed, values), narrowed, to + lane);
      };
      put(origin.x, out.org_x);
      put(origin.y, out.org_y);
      put(origin.z, out.org_z);
      put(direction.x, out.dir_x);
      put(direction.y, out.dir_y);
      put(direction.z, out.dir_z);
      put(load(rays_.t_max, i) - start, out.tfar);
      hn::Store(start, doubles, &starts_[lane]);
    }
    return active;
  }

  /// Traces each packet that enters the hierarchy, then calls `finish(first, active)`.
  template <class Finish>
  void for_each_packet(const Hierarchy& hierarchy, Finish finish) {
    std::ranges::fill(packet_.ray.mask, ~0U);
    const auto lane_bits = hn::Shl(hn::Set(integers, 1), hn::Iota(integers, 0));
    for (int first = 0; first < rays_.count; first += packet_size) {
      const uint32_t active = pack(hierarchy, first);
      if (active == 0) continue;
      alignas(64) std::array<int32_t, packet_size> valid;
      hn::Store(
          hn::VecFromMask(integers,
                          hn::TestBit(hn::Set(integers, static_cast<int32_t>(active)), lane_bits)),
          integers, valid.data());
      if constexpr (any) {
        embree_occluded(valid.data(), hierarchy.scene.get(), &packet_.ray, nullptr);
      } else {
        std::ranges::fill(packet_.hit.geomID, RTC_INVALID_GEOMETRY_ID);
        std::ranges::fill(packet_.hit.instID[0], RTC_INVALID_GEOMETRY_ID);
        embree_intersect(valid.data(), hierarchy.scene.get(), &packet_, nullptr);
      }
      finish(first, active);
    }
  }

  struct TriangleHit {
    int ray;
    uint32_t primitive, triangle;
    double t;
  };

  void trace_meshes(const LayerIndex& index) {
    PerRay<TriangleHit> found;
    size_t count = 0;
    for_each_packet(index.meshes, [&](int first, uint32_t active) HWY_ATTR {
      for (; active != 0; active &= active - 1) {
        const int lane = std::countr_zero(active);
        if constexpr (any) {
          if (packet_.ray.tfar[lane] < 0) rays_.t_max[first + lane] = RayBatch::ended;
        } else if (packet_.hit.geomID[lane] != RTC_INVALID_GEOMETRY_ID) {
          found[count++] = triangle_hit(*index.layer, first, lane);
        }
      }
    });
    offer_all(std::span(found).first(count));
  }

  void trace_baked(const LayerIndex& index) {
    const kernel::Geometry& geometry = job_.scene.geometry;
    const TreeWalks& walks = *job_.walks;
    TriangleSearch<any>(index.baked, rays_, *job_.walks).run();
    if constexpr (any) {
      for (int i = 0; i < rays_.count; ++i)
        rays_.t_max[i] = walks.triangle[i] == kernel::none ? rays_.t_max[i] : RayBatch::ended;
      return;
    }
    PerRay<TriangleHit> found;
    size_t count = 0;
    for (int i = 0; i < rays_.count; ++i) {
      found[count] = {i, kernel::none, walks.triangle[i], walks.distance[i]};
      count += walks.triangle[i] == kernel::none ? 0 : 1;
    }
    for (TriangleHit& hit : std::span(found).first(count)) {
      hwy::Prefetch(&geometry.meshes.triangles[hit.triangle]);
      hit.primitive =
          index.layer
              ->primitive_of_baked_triangle[hit.triangle - index.layer->first_baked_triangle];
    }
    offer_all(std::span(found).first(count));
  }

  /// In loops of their own, the waits for memory overlap.
  void offer_all(std::span<const TriangleHit> hits) {
    const kernel::MeshArrays& meshes = job_.scene.geometry.meshes;
    for (const TriangleHit& hit : hits) {
      for (const uint32_t vertex : meshes.triangles[hit.triangle])
        hwy::Prefetch(&meshes.positions[vertex]);
      const kernel::Mesh& mesh =
          meshes.meshes[job_.scene.geometry.primitives[hit.primitive].shape.index];
      if (mesh.first_normal == kernel::none) continue;
      for (const uint32_t vertex : meshes.triangles[hit.triangle])
        hwy::Prefetch(&meshes.normals[vertex - mesh.first_position + mesh.first_normal]);
    }
    for (const TriangleHit& hit : hits)
      contest_.offer_triangle(hit.ray, hit.primitive, hit.triangle, hit.t);
  }

  TriangleHit triangle_hit(const compile::Layer& layer, int first, int lane) const {
    const kernel::Geometry& geometry = job_.scene.geometry;
    const uint32_t instance = packet_.hit.instID[0][lane];
    const bool is_baked = instance == RTC_INVALID_GEOMETRY_ID;
    const uint32_t index = packet_.hit.primID[lane] + (is_baked ? layer.wall_triangle_count : 0);
    const uint32_t primitive =
        is_baked ? layer.primitive_of_baked_triangle[index] : layer.instances[instance];
    const uint32_t first_triangle =
        is_baked
            ? layer.first_baked_triangle
            : geometry.meshes.meshes[geometry.primitives[primitive].shape.index].first_triangle;
    hwy::Prefetch(&geometry.meshes.triangles[first_triangle + index]);
    return {first + lane, primitive, first_triangle + index,
            starts_[lane] + packet_.ray.tfar[lane]};
  }

  const Tracer::Job& job_;
  RayBatch& rays_;
  Contest<any> contest_;
  Packet packet_{};
  alignas(64) std::array<double, packet_size> starts_;
};

}  // namespace

HWY_FLATTEN void run(const Tracer::Job& job) {
  if (job.query == Tracer::Query::any_opaque) {
    PacketTracer<true>(job).trace(job.accelerator.opaque());
    return;
  }
  PacketTracer<false> tracer(job);
  for (const LayerIndex* index : {&job.accelerator.opaque(), &job.accelerator.clear()}) {
    if (job.query == Tracer::Query::nearest || index == &job.accelerator.clear())
      tracer.trace(*index);
  }
}

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lancer::cpu {

HWY_EXPORT(run);

void run_packets(const Tracer::Job& job) { HWY_DYNAMIC_DISPATCH(run)(job); }

}  // namespace lancer::cpu
#endif
