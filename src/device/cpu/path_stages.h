#pragma once

#include <memory>

#include "device/cpu/shadows.h"
#include "device/cpu/tracer.h"
#include "device/ray_log.h"
#include "kernel/integrator/path/state.h"

namespace lancer::cpu {

/// Paths that go through each stage together. Late bounces still fill registers, and their state
/// fits a core's second-level cache.
inline constexpr int wave_size = 1024;

template <class T>
using PerPath = std::array<T, wave_size>;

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
  PerRay<uint32_t> light, probed, observed_ray;
  PerRay<int> path;
  PerRay<Term> term;
};

/// One thread's memory for path mode. A path keeps its index, and stages get lists of those. They
/// read sorted paths, which is quicker from an array of structs than from a struct of arrays.
struct PathWorkspace {
  PerPath<PixelSample> samples;
  PerPath<PathState<float>> paths;
  PerPath<PathResult> results;
  alignas(64) PerPath<TracedRay<double>> rays;
  PerPath<Hit> hits;
  PerPath<Rgb> direct_light;  ///< From shadow rays, which are traced while their paths go on.

  RayBatch batch;
  PerRay<Hit> batch_hits;
  ClearWalk walk;
  /// Another is added whenever one register of hits fills all of them.
  std::vector<std::unique_ptr<QueuedShadows>> shadows;
};

struct PathWave {
  const Scene& scene;
  const PathSettings& settings;
  const PhotonMap& caustics;
  Tracer& tracer;
  PathWorkspace& work;
  int count;
  device::RayLog* log;  ///< Null when only rendering.
};

/// Traces the workspace's first `count` samples, with the best instruction set.
void run_path_stages(const PathWave& wave);

}  // namespace lancer::cpu
