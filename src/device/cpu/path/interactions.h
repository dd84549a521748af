#pragma once

#include "device/cpu/lane_structs.h"
#include "device/cpu/path_stages.h"
#include "kernel/geometry/interaction.h"

namespace lancer::cpu {

inline void set_lane(BasicInteraction<Doubles>& lanes, int i, const SurfaceInteraction& one,
                     const Scene& scene) {
  set_lane(lanes.position, i, one.position);
  set_lane(lanes.geometric_normal, i, one.geometric_normal);
  set_lane(lanes.normal, i, one.normal);
  set_lane(lanes.lift, i, one.lift);
  set_lane(lanes.uv, i, one.uv);
  set_lane(lanes.ray_offset, i, one.ray_offset);
  set_lane(lanes.tint, i, one.tint);
  set_lane(lanes.material, i, one.material);
  set_lane(lanes.part, i, one.part);
  set_lane(lanes.other_side, i, one.other_side);
  set_lane(lanes.medium_before, i, one.medium_before);
  set_lane(lanes.medium_after, i, one.medium_after);
  set_lane(lanes.bounds_medium, i, one.bounds_medium);
  set_lane(lanes.is_front, i, one.is_front);
  set_lane(lanes.is_inner, i, one.is_inner);
  for (size_t k = 0; k < one.more_uvs.size(); ++k) set_lane(lanes.more_uvs[k], i, one.more_uvs[k]);
  if (scene.has_footprints) set_lane(lanes.uv_footprints, i, one.uv_footprints);
  if (scene.layers.empty()) return;
  set_lane(lanes.coat_normal, i, one.coat_normal);
  set_lane(lanes.tangent, i, one.tangent);
}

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
      set_lane(surface, i, one, scene);
    }
    return surface;
  }();
}

}  // namespace lancer::cpu
