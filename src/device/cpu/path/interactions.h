#pragma once

#include "device/cpu/lane_structs.h"
#include "device/cpu/path_stages.h"
#include "kernel/geometry/interaction.h"

namespace lancer::cpu {

/// For hits that are all of one kind. Lanes from `count` on repeat the last.
HWY_NOINLINE HWY_FLATTEN inline BasicInteraction<Doubles> compute_interactions(
    const Scene& scene, HitKind kind, const TracedRay<Doubles>& traced, const BasicHit<UInts>& hit,
    const Floats& footprint, int count) {
  switch (kind) {
    case HitKind::mesh:
      return mesh_interaction(scene, traced.ray, traced.t, hit.primitive, hit.face,
                              Detail::textured, footprint);
    case HitKind::plain:
      return plain_interaction(scene, traced.ray, traced.t, hit.primitive);
    case HitKind::exact:
      break;
  }
  return [&] {
    BasicInteraction<Doubles> surface{.footprint = footprint, .primitive = hit.primitive};
    SurfaceInteraction one;
    for (int i = 0; i < lane_count; ++i) {
      if (i < count)
        one = exact_interaction(scene, lane(traced.ray, i), lane(traced.t, i), lane(hit, i),
                                Detail::textured, lane(footprint, i));
      set_interaction(surface, i, one, scene);
    }
    return surface;
  }();
}

}  // namespace lancer::cpu
