#pragma once

#include <memory>

#include <tbb/cache_aligned_allocator.h>

#include "device/cpu/shadows.h"
#include "device/cpu/tracer.h"
#include "device/ray_log.h"
#include "kernel/integrator/path/state.h"

namespace lancer::cpu {

/// Paths that go through each stage together. Late bounces still fill registers, and their state
/// fits a core's second-level cache.
inline constexpr int wave_size = 1024;

/// Branch k of path i has the index i + k × `wave_size`.
inline constexpr int max_slots = wave_size * kernel::max_branches;

template <class T>
using PerPath = std::array<T, wave_size>;
template <class T>
using PerSlot = std::vector<T, tbb::cache_aligned_allocator<T>>;

/// A ray and how far it went, in one cache line.
template <class Real>
struct TracedRay {
  Ray3<Real> ray;
  Real t = 0, t_max = infinity;
};

/// A batch of `ShadowRay`s.
struct QueuedShadows {
  ShadowBatch batch;
  PerRay<double> distance;
  RgbPerRay value;
  PerRay<uint32_t> light, probed, observed_ray, spare_bounces;
  PerRay<int> path;
  PerRay<Term> term;
  PerRay<uint8_t> slot;
};

/// One thread's memory for path mode. A path keeps its index, and stages get lists of those. They
/// read sorted paths, which is quicker from an array of structs than from a struct of arrays.
struct PathWorkspace {
  PerSlot<PathState<float>> paths;
  PerSlot<PathResult> results;
  PerSlot<TracedRay<double>> rays;
  PerSlot<Hit> hits;
  PerSlot<Rgb> direct_light;  ///< From shadow rays, which are traced while their paths go on.
  std::vector<GuideVertex<float>> vertices;  ///< In training.

  RayBatch batch;
  PerRay<Hit> batch_hits;
  ClearWalk walk;
  /// Another is added whenever one register of hits fills all of them.
  std::vector<std::unique_ptr<QueuedShadows>> shadows;
};

/// What a wave is given besides its scene, and what it notes.
struct PathAids {
  PhotonMap caustics;
  const Guide& guide;
  device::RayLog* log = nullptr;
  bool is_training = false;
};

struct PathWave : PathAids {
  const Scene& scene;
  const PathSettings& settings;
  Tracer& tracer;
  PathWorkspace& work;
  std::span<const PixelSample> samples;
};

/// Leaves their results in the workspace. It uses the best instruction set.
void run_path_stages(const PathWave& wave);

}  // namespace lancer::cpu
