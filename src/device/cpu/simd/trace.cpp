#include "device/cpu/dispatch.h"
#include "device/cpu/trace/mesh_search.h"
#include "device/cpu/trace/shape_search.h"

namespace lancer::cpu {
namespace {

template <bool any_hit>
HWY_NOINLINE HWY_FLATTEN void search_meshes(const TraceJob& job, std::span<const Bvh> roots,
                                            ClosestHit<any_hit>& closest) {
  MeshSearch<any_hit>(job, roots, closest).run();
}

template <bool any_hit>
HWY_NOINLINE HWY_FLATTEN void search_shapes(const TraceJob& job, const ShapeBvh& shapes,
                                            ClosestHit<any_hit>& closest) {
  ShapeSearch<any_hit>(job, shapes, closest).run();
}

template <bool any_hit>
void trace(const TraceJob& job, bool with_opaque, bool with_clear) {
  const Accelerator& accelerator = job.accelerator;
  const MeshBvhs& meshes = accelerator.meshes();
  const std::span<const Bvh> roots =
      std::span(meshes.roots)
          .first(with_clear ? meshes.roots.size() : meshes.opaque_roots)
          .subspan(with_opaque ? 0 : meshes.opaque_roots);
  ClosestHit<any_hit> closest(job);
  // Triangles go first, since their wider ties make rays look far enough for a flush shape.
  if (!roots.empty()) search_meshes(job, roots, closest);
  if (with_opaque) search_shapes(job, accelerator.opaque_shapes(), closest);
  if (with_clear) search_shapes(job, accelerator.clear_shapes(), closest);
  if constexpr (!any_hit) closest.raise_decals();
}

}  // namespace

template <>
void run_job<LANCER_INSTRUCTION_SET>(const TraceJob& job) {
  if (job.query == Query::any_opaque) {
    trace<true>(job, true, false);
  } else {
    trace<false>(job, job.query == Query::closest, true);
  }
}

}  // namespace lancer::cpu
