#pragma once

#include <vector>

#include "device/cpu/ray_batch.h"
#include "device/cpu/traversal_stacks.h"
#include "kernel/geometry/csg/sweep.h"
#include "kernel/scene.h"

namespace lancer::cpu {

class Accelerator;

/// Owns the memory that sweeps through solids work in.
class SweepMemory {
 public:
  explicit SweepMemory(size_t gate_count) : gates_(gate_count) { grow(); }
  SweepMemory(const SweepMemory&) = delete;
  SweepMemory& operator=(const SweepMemory&) = delete;

  /// Finds where a ray in the world first meets a solid, with as much memory as that takes.
  template <class Boxes>
  SweepResult sweep(const Scene& scene, const Shape& shape, const Ray& ray, double t_max) {
    const Geometry& geometry = scene.geometry;
    while (true) {
      const SweepResult result =
          Sweep<Boxes>(geometry, scene.materials, geometry.solids.solids[shape.index],
                       shape.local_from_outer * ray, t_max, scratch_)
              .run();
      if (!result.out_of_room) return result;
      grow();
    }
  }

 private:
  void grow() {
    const size_t size = std::max<size_t>(64, 4 * queue_.size());
    queue_.resize(size);
    group_.resize(size);
    crossings_.resize(size);
    scratch_ = {gates_, queue_, group_, crossings_, scratch_.stamp};
  }

  std::vector<kernel::StampedGate> gates_;
  std::vector<kernel::Event> queue_, group_;
  std::vector<kernel::MeshCrossing> crossings_;
  kernel::SweepScratch scratch_;
};

enum class Query : uint8_t { closest, closest_clear, any_opaque };

/// One call's work, for the code that is compiled for each instruction set.
struct TraceJob {
  const Accelerator& accelerator;
  const Scene& scene;
  SweepMemory& memory;
  TraversalStacks& stacks;
  Query query;
  RayBatch& rays;
  PerRay<Hit>* hits;
};

/// Traces batches for one thread.
class Tracer {
 public:
  using Hits = PerRay<Hit>;

  Tracer(const Accelerator& accelerator, const Scene& scene);

  /// Finds the closest hits, and shortens `t_max` to them.
  void intersect(RayBatch& rays, Hits& hits) { trace(Query::closest, rays, &hits); }
  /// The same, among surfaces that let light through.
  void intersect_clear(RayBatch& rays, Hits& hits) { trace(Query::closest_clear, rays, &hits); }
  /// Ends the rays that meet an opaque surface.
  void occlude(RayBatch& rays) { trace(Query::any_opaque, rays, nullptr); }

  /// One ray against one solid, wherever it is listed.
  SweepResult sweep(const Shape& solid, const Ray& ray);

  const Accelerator& accelerator() const { return accelerator_; }
  uint64_t rays_traced() const { return rays_traced_; }

 private:
  void trace(Query query, RayBatch& rays, Hits* hits);
  void trace_within_section(const TraceJob& job);

  const Accelerator& accelerator_;
  const Scene& scene_;
  SweepMemory memory_;
  TraversalStacks stacks_;
  uint64_t rays_traced_ = 0;
};

}  // namespace lancer::cpu
