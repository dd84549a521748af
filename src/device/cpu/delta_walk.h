#pragma once

#include "device/cpu/shadows.h"
#include "kernel/bsdf/make_bsdf.h"
#include "math/random.h"

namespace lancer::cpu {

/// A ray that is followed through mirrors and glass only.
struct Walker {
  uint64_t key = 0;     ///< Of its random numbers.
  uint32_t source = 0;  ///< The caller's number for it.
  Rgb weight = white;
  double length = 0;  ///< Unfolded.
  int bounces = 0;
  uint32_t medium = none;
};

/// Walks photons from a light, or scouts from the camera.
struct DeltaWalk {
  RayBatch rays;
  PerRay<Walker> walkers;

  void add(const Ray& ray, const Walker& walker) { walkers[rays.add(ray)] = walker; }

  /// Calls `visit(walker, ray, surface, bsdf)` at each hit, and leaves no ray behind.
  template <class Tracer, class Visit>
  void run(const Scene& scene, Tracer& tracer, int max_bounces, Visit visit) {
    PerRay<uint32_t> media;
    find_media(scene, tracer, rays, clear_walk_, media);
    for (int i = 0; i < rays.count; ++i) walkers[i].medium = media[i];
    while (rays.count > 0) {
      tracer.intersect(rays, hits_);
      const int count = rays.count;
      rays.count = 0;
      for (int i = 0; i < count; ++i) {
        if (hits_[i].primitive != none) step(scene, i, max_bounces, visit);
      }
    }
  }

 private:
  template <class Visit>
  void step(const Scene& scene, int i, int max_bounces, Visit& visit) {
    constexpr float faint = 0.05F;
    constexpr int long_walk = 64;
    Walker walker = walkers[i];
    const Ray ray = rays[i];
    const SurfaceInteraction surface =
        compute_interaction(scene, ray, rays.t_max[i], hits_[i], Detail::textured);
    if (surface.bounds_medium) walker.medium = surface.medium_before;
    if (walker.medium != none)
      walker.weight *= transmittance(scene.materials, walker.medium, rays.t_max[i]);
    walker.length += rays.t_max[i];
    const Bsdf<float> bsdf = bsdf_at(scene, surface, ray.direction);
    visit(walker, ray, surface, bsdf);

    walker.key = hash(walker.key, 0);
    const Vec2 u = uniform_point(walker.key);
    const BsdfSample<float> sample = bsdf.sample_delta(static_cast<float>(u.x));
    walker.weight *= sample.weight;
    if (!sample.is_passed) ++walker.bounces;
    const float chance =
        std::min(max_component(walker.weight) / faint, walker.bounces < long_walk ? 1 : 0.9F);
    if (u.y >= chance || walker.bounces > max_bounces) return;
    walker.weight = (1 / chance) * walker.weight;
    if (sample.is_transmitted && surface.bounds_medium) walker.medium = surface.medium_after;
    add(spawn_ray(surface, ray.direction, sample), walker);
  }

  PerRay<Hit> hits_;
  ClearWalk clear_walk_;
};

}  // namespace lancer::cpu
