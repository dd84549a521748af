#pragma once

#include <memory>
#include <vector>

#include "device/cpu/ray_batch.h"
#include "kernel/geometry/csg/sweep.h"
#include "kernel/scene.h"

namespace lancer::cpu {

class Accelerator;
struct TreeWalks;

/// Owns the memory that sweeps through solids work in.
class SweepMemory {
 public:
  explicit SweepMemory(size_t gate_count) : gates_(gate_count) { grow(); }
  SweepMemory(const SweepMemory&) = delete;
  SweepMemory& operator=(const SweepMemory&) = delete;

  kernel::SweepScratch& scratch() { return scratch_; }

  void grow() {
    const size_t size = std::max<size_t>(64, 4 * queue_.size());
    queue_.resize(size);
    group_.resize(size);
    crossings_.resize(size);
    scratch_ = {gates_, queue_, group_, crossings_, scratch_.stamp};
  }

 private:
  std::vector<kernel::StampedGate> gates_;
  std::vector<kernel::Event> queue_, group_;
  std::vector<kernel::MeshCrossing> crossings_;
  kernel::SweepScratch scratch_;
};

/// Traces batches for one thread; device/cpu/ray_batch.h says what each function does.
class Tracer {
 public:
  using Hits = PerRay<kernel::Hit>;

  Tracer(const Accelerator& accelerator, const kernel::Scene& scene);

  void intersect(RayBatch& rays, Hits& hits) { trace(Query::nearest, rays, &hits); }
  void intersect_clear(RayBatch& rays, Hits& hits) { trace(Query::nearest_clear, rays, &hits); }
  void occlude(RayBatch& rays) { trace(Query::any_opaque, rays, nullptr); }

  uint64_t rays_traced() const { return rays_traced_; }

  enum class Query : uint8_t { nearest, nearest_clear, any_opaque };

  /// One call's work, for the code that is compiled for each instruction set.
  struct Job {
    const Accelerator& accelerator;
    const kernel::Scene& scene;
    SweepMemory& memory;
    TreeWalks* walks;
    Query query;
    RayBatch& rays;
    Hits* hits;
  };

 private:
  void trace(Query query, RayBatch& rays, Hits* hits);
  void trace_within_section(const Job& job);

  const Accelerator& accelerator_;
  const kernel::Scene& scene_;
  SweepMemory memory_;
  std::shared_ptr<TreeWalks> walks_;  ///< Null if there is no `Tree`.

  uint64_t rays_traced_ = 0;
};

/// Runs a job with the best instruction set.
void run_packets(const Tracer::Job& job);

}  // namespace lancer::cpu
