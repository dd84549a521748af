#pragma once

#include <vector>

#include "device/cpu/media.h"
#include "device/cpu/shadows.h"
#include "kernel/bsdf/dispersion.h"
#include "kernel/bsdf/make_bsdf.h"
#include "kernel/light/thin_walls.h"
#include "kernel/medium/distance_sampling.h"
#include "math/random.h"

namespace lancer::cpu {

/// A ray that is followed through mirrors and glass only.
struct DeltaPath {
  uint64_t key = 0;     ///< Of its random numbers.
  uint32_t source = 0;  ///< The caller's number for it.
  Rgb throughput = white;
  float chance = 1;           ///< That roulette has let it come so far.
  double length = 0;          ///< Unfolded.
  double length_to_turn = 0;  ///< Up to its first bounce.
  int bounces = 0;
  uint32_t medium = none;
  std::optional<Wavelength<float>> wavelength;
  bool has_turned = false;            ///< At a mirror, or in glass that is no thin wall.
  std::optional<Vec3f> entered_wall;  ///< Along this direction, if its last hit may begin one.

  /// Whether it has come by a way that no shadow ray could.
  bool is_focused() const { return has_turned || entered_wall; }

  /// Russian roulette, which also keeps splitting within bounds.
  bool survives(double u) {
    constexpr float faint = 0.2F;
    constexpr int long_walk = 64;
    const float survival =
        std::min(max_component(throughput) / faint, bounces < long_walk ? 1 : 0.9F);
    if (!(u < survival)) return false;
    throughput = (1 / survival) * throughput;
    chance *= survival;
    return true;
  }

  /// It came along `direction` for `distance`, and goes on as `sample` says.
  void note_turn(const ThinWalls& walls, Vec3f direction, float distance,
                 const BsdfSample<float>& sample) {
    const bool refracts = sample.is_transmitted && !sample.is_passed;
    if (entered_wall) {
      has_turned |= !(refracts && walls.is_crossed(*entered_wall, distance, sample.wi));
      entered_wall.reset();
    } else if (refracts) {
      entered_wall = direction;
    } else {
      has_turned |= !sample.is_passed;
    }
  }
};

/// Walks photons from a light, or scouts from the camera.
struct DeltaWalk {
  RayBatch rays;
  PerRay<DeltaPath> paths;
  ThinWalls walls;

  void add(const Ray& ray, const DeltaPath& path) { paths[rays.add(ray)] = path; }

  /// Calls `visit(path, ray, surface, bsdf)` at each hit, and leaves no ray behind. One point of
  /// each stretch of a medium stands for all that scatters there, in `visit_medium(path, ray)`.
  template <class Tracer, class Visit, class VisitMedium>
  void run(const Scene& scene, Tracer& tracer, int max_bounces, Visit visit,
           VisitMedium visit_medium) {
    PerRay<uint32_t> media;
    find_media(scene, tracer, rays, clear_walk_, media);
    for (int i = 0; i < rays.count; ++i) paths[i].medium = media[i];
    while (rays.count > 0) {
      tracer.intersect(rays, hits_);
      const int count = rays.count;
      rays.count = 0;
      for (int i = 0; i < count; ++i) {
        if (!scene.media.empty()) cross_media(scene, tracer, i, visit_medium);
        if (hits_[i].primitive != none) step(scene, i, max_bounces, visit);
      }
      for (; !waiting_.empty() && rays.count < batch_size; waiting_.pop_back())
        add(waiting_.back().first, waiting_.back().second);
    }
  }

 private:
  template <class Tracer, class Visit>
  void cross_media(const Scene& scene, Tracer& tracer, int i, Visit& visit) {
    DeltaPath& path = paths[i];
    const auto cross = [&](const Stretch<double>& stretch, double start) {
      path.key = hash(path.key, 2);
      const FadingDistances<float> fading({0, stretch.length}, stretch.typical_extinction());
      const float t = fading.sample(static_cast<float>(0.999999 * uniform_point(path.key).x));
      DeltaPath stopped = path;
      stopped.throughput *= (1 / fading.pdf(t)) * stretch.coefficients(t, true).scattering *
                            stretch.transmittance(t, true, 1);
      stopped.length += start + t;
      if (max_component(stopped.throughput) > 0)
        visit(stopped, Ray{stretch.at(t), stretch.ray.direction});
      path.throughput *= stretch.transmittance(stretch.length, true);
    };
    for_each_stretch(scene, tracer, rays[i], path.medium, rays.t_max[i], cross);
  }

  template <class Visit>
  void step(const Scene& scene, int i, int max_bounces, Visit& visit) {
    DeltaPath path = paths[i];
    const Ray ray = rays[i];
    const SurfaceInteraction surface =
        compute_interaction(scene, ray, rays.t_max[i], hits_[i], Detail::textured);
    if (surface.bounds_medium) path.medium = surface.medium_before;
    if (path.medium != none)
      path.throughput *= transmittance(scene.materials, path.medium, rays.t_max[i]);
    path.length += rays.t_max[i];
    if (path.bounces == 0) path.length_to_turn = path.length;
    const BsdfInputs<float> inputs = bsdf_inputs(scene, surface, surface.material);
    if (inputs.has(Trait::dispersive) && !path.wavelength) {
      path.wavelength = {static_cast<float>(uniform_point(hash(path.key, 3)).x)};
      path.throughput *= path.wavelength->color();
    }
    Bsdf<float> bsdf = make_bsdf(scene, inputs, surface, ray.direction,
                                 path.wavelength ? path.wavelength->index_shift() : 0);
    visit(path, ray, surface, bsdf);

    const auto go_on = [&](uint32_t branch) {
      DeltaPath next = path;
      next.key = hash(hash(path.key, 0), branch);
      const Vec2 u = uniform_point(next.key);
      const BsdfSample<float> sample = bsdf.sample_delta(static_cast<float>(u.x));
      next.throughput *= sample.weight;
      if (!sample.is_passed) ++next.bounces;
      if (next.bounces > max_bounces || !next.survives(u.y)) return;
      next.note_turn(walls, narrow(ray.direction), static_cast<float>(rays.t_max[i]), sample);
      if (sample.is_transmitted && surface.bounds_medium) next.medium = surface.medium_after;
      waiting_.emplace_back(spawn_ray(surface, ray.direction, sample), next);
    };
    // Glass splits a ray. To choose one way at random would leave holes among the photons that go
    // through, and so undo their even spacing.
    const Rgb refracted = std::exchange(bsdf.refracted, {});
    const Rgb passed = std::exchange(bsdf.passed, {});
    if (bsdf.delta_weight() > 0) go_on(0);
    bsdf.mirrored = {};
    bsdf.coat_mirrored = 0;
    bsdf.refracted = refracted;
    bsdf.passed = passed;
    if (bsdf.delta_weight() > 0) go_on(1);
  }

  std::vector<std::pair<Ray, DeltaPath>> waiting_;
  PerRay<Hit> hits_;
  ClearWalk clear_walk_;
};

}  // namespace lancer::cpu
