// Every stage of the kernel, for one path in each thread of a GPU. It is only compiled, so that
// nothing creeps into the kernel that a GPU could not run.

// The pragma cannot cover `operator new`, which Clang declares itself. It must cover what <new>
// uses.
#pragma clang force_cuda_host_device begin
#include <bits/exception.h>
#pragma clang force_cuda_host_device end
#include <new>
__attribute__((device)) inline void* operator new(std::size_t, void* place) { return place; }
__attribute__((device)) inline void operator delete(void*, void*) {}

#pragma clang force_cuda_host_device begin
#include "kernel/geometry/coincidence.h"
#include "kernel/geometry/csg/sweep.h"
#include "kernel/geometry/intersection.h"
#include "kernel/geometry/rounded_edges.h"
#include "kernel/guiding/fitting.h"
#include "kernel/integrator/path/init_from_camera.h"
#include "kernel/integrator/path/shade_miss.h"
#include "kernel/integrator/path/shade_shadow.h"
#include "kernel/integrator/path/shade_surface.h"
#include "kernel/integrator/path/shade_volume.h"
#pragma clang force_cuda_host_device end

#define STAGE extern "C" __attribute__((global)) void

namespace lancer::kernel {

using Globals = PathGlobals<NoObserver>;

struct Work {
  Path<float> state;
  Ray ray;
  double t;
  Hit hit;
  ShadowRay<double> shadow;
  WallCrossing<float> wall;
  bool is_alive;
};

STAGE camera_stage(const Globals* globals, const PixelSample* sample, Work* path) {
  path->ray =
      init_from_camera(*globals, {sample->x, sample->y}, pixel_key(globals->settings.seed, *sample),
                       sample->index, path->state);
}

STAGE miss_stage(const Globals* globals, Work* path) {
  shade_miss(*globals, path->ray, path->state);
}

STAGE surface_stage(const Globals* globals, Work* path) {
  const SurfaceInteraction surface =
      compute_interaction(globals->scene, path->ray, path->t, path->hit, Detail::textured);
  path->is_alive = shade_surface(
      *globals, path->hit, surface, path->t, path->ray, path->state,
      [&](bool, const ShadowRay<double>& shadow) { path->shadow = shadow; },
      [&](bool, uint32_t after, const Ray& ray, const Path<float>& branch) {
        path[after] = {branch, ray};
      });
}

STAGE volume_stage(const Globals* globals, const MediumSet<uint32_t>* media, Work* path) {
  const Stretch<double> stretch(globals->scene, *media, path->ray, path->t);
  path->is_alive =
      shade_volume(*globals, stretch, 0.0, path->ray, path->state,
                   [&](bool, const ShadowRay<double>& shadow) { path->shadow = shadow; })
          .is_alive;
}

STAGE shadow_stage(const Scene* scene, const ThinWalls* walls, Work* path) {
  ShadowRay<double>& shadow = path->shadow;
  const SurfaceInteraction surface =
      compute_interaction(*scene, shadow.ray, path->t, path->hit, Detail::textured);
  shadow.value *= shade_shadow(*scene, *walls, surface, path->t, shadow.ray, shadow.t_max,
                               shadow.medium, path->wall);
  shadow.value *= shade_probe(*scene, probe_ray(shadow.ray, shadow.distance).first, path->t,
                              path->hit, shadow.probed);
}

STAGE fitting_stage(GuideLobes<float, scatter_lobe_count>* lobes,
                    const DirectionSample<float>* samples, uint32_t count) {
  fit_lobes(*lobes, count, [&](uint32_t i) { return samples[i]; });
}

STAGE intersection_tests(const Scene* scene, const std::array<Vec3f, 3>* corners,
                         SweepScratch* scratch, Work* path) {
  const Geometry& geometry = scene->geometry;
  const Primitive& primitive = geometry.primitives[path->hit.primitive];
  const SweepResult solid =
      Sweep<ScalarBoxes>(geometry, scene->materials, geometry.solids.solids[primitive.shape.index],
                         path->ray, path->t, *scratch)
          .run();
  path->is_alive = pierces(narrow(path->ray.origin), {}, *corners) &&
                   Coincident(*scene, path->ray, solid.hit, solid.t, 0)
                       .comes_before(Coincident(*scene, path->ray, path->hit, path->t, 0));
  path->t =
      min(intersect_ball(primitive.ball, path->ray), intersect_flat(primitive.shape, path->ray));
}

}  // namespace lancer::kernel
