#include "device/cpu/tracer.h"

#include <algorithm>

#include "device/cpu/accelerator.h"
#include "device/cpu/dispatch.h"
#include "kernel/geometry/section.h"

namespace lancer::cpu {

Tracer::Tracer(const Accelerator& accelerator, const kernel::Scene& scene)
    : accelerator_(accelerator),
      scene_(scene),
      memory_(accelerator.geometry().max_gates),
      stacks_(std::max({accelerator.meshes().depth, accelerator.opaque_shapes().bvh.depth,
                        accelerator.clear_shapes().bvh.depth})) {}

void Tracer::trace(Query query, RayBatch& rays, Hits* hits) {
  if (query != Query::closest_clear) {
    rays_traced_ += std::count_if(rays.t_max.begin(), rays.t_max.begin() + rays.count,
                                  [](double t_max) { return t_max >= 0; });
  }
  const TraceJob job{accelerator_, scene_, memory_, stacks_, query, rays, hits};
  scene_.geometry.section == nullptr ? dispatch(job) : trace_within_section(job);
}

SweepResult Tracer::sweep(const Shape& solid, const Ray& ray) {
  return memory_.sweep<ScalarBoxes>(scene_, solid, ray, infinity);
}

void Tracer::trace_within_section(const TraceJob& job) {
  RayBatch& rays = job.rays;
  RayBatch clipped;
  PerRay<double> starts;
  PerRay<bool> skipped;
  for (int i = 0; i < rays.count; ++i) {
    const Ray ray = rays[i];
    const auto [start, end, is_empty] = clip_to_section(scene_.geometry, ray, rays.t_max[i]);
    starts[i] = start;
    skipped[i] = is_empty;
    skipped[i] ? clipped.add(ray, RayBatch::ended)
               : clipped.add({ray.at(starts[i]), ray.direction}, end - starts[i]);
  }
  dispatch(TraceJob{accelerator_, scene_, memory_, stacks_, job.query, clipped, job.hits});
  for (int i = 0; i < rays.count; ++i) {
    const double to_floor = job.query == Query::closest_clear
                                ? infinity
                                : intersect_uncut_floor(scene_.geometry, rays[i], rays.t_max[i]);
    if (job.query == Query::any_opaque) {
      if (to_floor < infinity || (!skipped[i] && clipped.has_ended(i)))
        rays.t_max[i] = RayBatch::ended;
    } else if ((*job.hits)[i].primitive != kernel::none) {
      rays.t_max[i] = starts[i] + clipped.t_max[i];
    } else if (to_floor < infinity) {
      (*job.hits)[i] = {.primitive = scene_.geometry.floor};
      rays.t_max[i] = to_floor;
    }
  }
}

}  // namespace lancer::cpu
