#pragma once

#include <vector>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "device/cpu/delta_walk.h"
#include "device/cpu/tracer.h"
#include "kernel/integrator/path/shade_shadow.h"

namespace lancer::render {

/// Follows many rays through mirrors and glass, on all threads.
class Walks {
 public:
  Walks(const cpu::Accelerator& accelerator, const kernel::Scene& scene)
      : scene_(scene), threads_(std::cref(accelerator), std::cref(scene)) {}

  /// `start(i, walk)` adds ray i. `visit(path, ray, surface, bsdf, found)` may add to
  /// `found` at each hit, and `visit_medium(path, ray, found)` in each medium. What is found comes
  /// back in an order that does not depend on the threads.
  template <class Found, class Start, class Visit, class VisitMedium>
  std::vector<Found> run(uint32_t count, int max_bounces, Start start, Visit visit,
                         VisitMedium visit_medium) {
    constexpr uint32_t size = cpu::batch_size;
    std::vector<std::vector<Found>> batches((count + size - 1) / size);
    tbb::parallel_for(size_t{0}, batches.size(), [&](size_t batch) {
      Thread& thread = threads_.local();
      thread.walk.walls = walls;
      for (uint32_t i = batch * size; i < std::min<size_t>(count, (batch + 1) * size); ++i)
        start(i, thread.walk);
      thread.walk.run(
          scene_, thread.tracer, max_bounces,
          [&](const auto&... hit) { visit(hit..., batches[batch]); },
          [&](const auto&... point) { visit_medium(point..., batches[batch]); });
    });
    std::vector<Found> all;
    for (const std::vector<Found>& batch : batches)
      all.insert(all.end(), batch.begin(), batch.end());
    return all;
  }

  /// What a ray sees of an emitter that should be at this distance. `start` may call it.
  Rgb probe(const Ray& ray, double distance, uint32_t emitter) {
    Thread& thread = threads_.local();
    const auto [short_ray, length] = kernel::probe_ray(ray, distance);
    thread.probes.count = 0;
    thread.probes.add(short_ray, length);
    thread.tracer.intersect(thread.probes, thread.probe_hits);
    return shade_probe(scene_, short_ray, thread.probes.t_max[0], thread.probe_hits[0], emitter);
  }

  kernel::ThinWalls walls;  ///< A walk that has only crossed these is not focused.

  uint64_t rays_traced() const {
    uint64_t total = 0;
    for (const Thread& thread : threads_) total += thread.tracer.rays_traced();
    return total;
  }

 private:
  struct Thread {
    Thread(const cpu::Accelerator& accelerator, const kernel::Scene& scene)
        : tracer(accelerator, scene) {}
    cpu::Tracer tracer;
    cpu::DeltaWalk walk;
    cpu::RayBatch probes;
    cpu::PerRay<kernel::Hit> probe_hits;
  };

  const kernel::Scene& scene_;
  tbb::enumerable_thread_specific<Thread> threads_;
};

}  // namespace lancer::render
