#pragma once

#include "device/cuda/kernels/pyramid.h"
#include "device/cuda/kernels/sample_stages.h"
#include "device/cuda/kernels/shading_stages.h"
#include "device/cuda/kernels/shadow_stages.h"
#include "device/cuda/kernels/tracing_stages.h"

// Calls KERNEL(name, blocks, function) for each kernel that the host may launch. `blocks` is how
// many must fit on one multiprocessor, and so limits its registers to 512 / `blocks`. Tracing waits
// on memory and needs many threads; shading needs registers more.
#define LANCER_FOR_EACH_KERNEL(KERNEL)                                           \
  KERNEL(advance_slots_in_floats, 6, advance_slots<Single<float>>)               \
  KERNEL(advance_slots_in_doubles, 4, advance_slots<float>)                      \
  KERNEL(find_starting_media_in_floats, 4, find_starting_media<Single<float>>)   \
  KERNEL(find_starting_media_in_doubles, 3, find_starting_media<float>)          \
  KERNEL(intersect_rays_in_floats, 5, intersect_rays<Single<float>>)             \
  KERNEL(intersect_rays_in_doubles, 4, intersect_rays<float>)                    \
  KERNEL(shade_volumes, 3, shade_volumes)                                        \
  KERNEL(find_key_starts, 8, find_key_starts)                                    \
  KERNEL(sort_hits, 8, sort_hits)                                                \
  KERNEL(probe_edges, 3, probe_edges)                                            \
  KERNEL(shade_hits_in_floats, 4, shade_hits<Single<float>>)                     \
  KERNEL(shade_hits_in_doubles, 3, shade_hits<float>)                            \
  KERNEL(shade_misses_in_floats, 6, shade_misses<Single<float>>)                 \
  KERNEL(shade_misses_in_doubles, 4, shade_misses<float>)                        \
  KERNEL(occlude_shadow_rays_in_floats, 6, occlude_shadow_rays<Single<float>>)   \
  KERNEL(occlude_shadow_rays_in_doubles, 4, occlude_shadow_rays<float>)          \
  KERNEL(transmit_shadow_rays_in_floats, 4, transmit_shadow_rays<Single<float>>) \
  KERNEL(transmit_shadow_rays_in_doubles, 3, transmit_shadow_rays<float>)        \
  KERNEL(add_results_to_pixels, 8, add_results_to_pixels)
