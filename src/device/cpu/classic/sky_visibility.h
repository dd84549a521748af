#pragma once

#include "device/cpu/classic/shadow_tracing.h"
#include "kernel/light/environment_sampling.h"

namespace lancer::cpu {

inline bool has_sky_shadows(const Scene& scene) {
  return scene.sampled_environments > 0 || !is_black(scene.uniform_sky);
}

/// The share of the environments' light that reaches a surface. Only this ratio is sampled, so an
/// open surface has no noise (Heitz et al., "Combining Analytic Direct Illumination and Stochastic
/// Shadows", 2018).
template <class Tracer>
class SkyVisibility {
 public:
  SkyVisibility(const Scene& scene, const ClassicSettings& settings, Tracer& tracer,
                ClassicWorkspace& work, const SurfaceInteraction& surface, uint32_t medium)
      : scene_(scene),
        settings_(settings),
        tracer_(tracer),
        work_(work),
        surface_(surface),
        medium_(medium) {}

  /// `importance` is what the surface counts for in its pixel.
  Rgb measure(uint64_t key, float importance) {
    const float share = std::min(1.0F, importance) / static_cast<float>(settings_.samples);
    const int asked = static_cast<int>(settings_.shadow_samples + 1) / 2;
    const int probes = asked > 0 ? asked : 2 + static_cast<int>(22 * std::sqrt(share));
    cast(probes, uniform_point(key));
    const int needed = static_cast<int>(192 * share);
    if (asked == 0 && needed > probes && reaching_ != all_ && !is_black(reaching_)) {
      reaching_ = all_ = black;
      cast(needed, uniform_point(hash(key, 1)));
    }
    const auto ratio = [](float part, float whole) { return whole > 0 ? part / whole : 1; };
    return {ratio(reaching_.r, all_.r), ratio(reaching_.g, all_.g), ratio(reaching_.b, all_.b)};
  }

 private:
  /// So many by the cosine, and as many by the brightness of each sky.
  void cast(int count, Vec2 shift) {
    work_.shadows.rays.count = 0;
    for (int i = 0; i < count; ++i)
      add(cosine_around(surface_.normal, lattice_point(i, count, shift)));
    for (const Environment& sky : scene_.environments.first(scene_.sampled_environments)) {
      for (int i = 0; i < count; ++i) {
        const Vec2f u = narrow((1 - 1e-7) * lattice_point(i, count, shift));
        add(normalize(widen(sample<float>(sky, {u.y, u.x}).direction)));
      }
    }
    flush();
  }

  void add(Vec3 direction) {
    const auto cosine = static_cast<float>(dot(direction, surface_.normal));
    if (cosine <= 0) return;
    Rgb radiance = scene_.uniform_sky;
    float density = cosine / static_cast<float>(pi);
    for (const Environment& sky : scene_.environments.first(scene_.sampled_environments)) {
      const EnvironmentValue<float> value = eval(sky, locate(sky, narrow(direction)));
      radiance += value.radiance;
      density += value.pdf;
    }
    Ray ray = surface_.spawn_ray(direction, 1);
    ray.origin += lift_share(surface_.geometric_normal, direction) * surface_.lift;
    const int i = work_.shadows.rays.add(ray);
    work_.shadows.medium[i] = medium_;
    weights_.set(i, (cosine / density) * radiance);
    if (i + 1 == batch_size) flush();
  }

  void flush() {
    trace_classic_shadows(scene_, settings_, tracer_, work_);
    for (int i = 0; i < work_.shadows.rays.count; ++i) {
      all_ += weights_[i];
      reaching_ += weights_[i] * work_.shadows.transmitted[i];
    }
    work_.shadows.rays.count = 0;
  }

  const Scene& scene_;
  const ClassicSettings& settings_;
  Tracer& tracer_;
  ClassicWorkspace& work_;
  const SurfaceInteraction& surface_;
  uint32_t medium_;
  RgbPerRay weights_;
  Rgb all_, reaching_;
};

}  // namespace lancer::cpu
