#pragma once

#include "device/cpu/classic/shadow_tracing.h"

namespace lancer::cpu {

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

  /// `importance` is what the surface counts for in its pixel. A few probes first tell how much of
  /// the light is hidden, and so how many rays it needs.
  Rgb measure(uint64_t key, float importance) {
    constexpr uint32_t most_directions = 512;
    const std::span<const SkyDirection> all = scene_.sky_directions;
    const float share = std::min(1.0F, importance) / static_cast<float>(settings_.samples);
    const auto directions_for = [](float wanted) {
      return std::bit_ceil(static_cast<uint32_t>(wanted));
    };
    // About half of them are behind the surface.
    const uint32_t asked = std::min<uint32_t>(2 * settings_.shadow_samples, all.size());
    const uint32_t probes =
        asked > 0 ? std::max(asked, 8U) : directions_for(std::max(16.0F, 64 * share));
    const uint32_t run = std::max(std::bit_ceil(probes), most_directions);
    const std::span<const SkyDirection> own = all.subspan(key % (all.size() / run) * run, run);
    const size_t offset = (key >> 32U) % (run / probes) * probes;
    cast(own.subspan(offset, probes));
    // Not by the variance, which is small in a deep shadow, where a display stretches noise.
    const float hidden = 1 - average(ratio());
    const uint32_t needed =
        std::min(directions_for(800 * share * std::sqrt(std::max(hidden, 0.0F))), run);
    if (asked > 0 || needed <= probes) return ratio();
    const size_t start = offset / needed * needed;
    cast(own.subspan(start, offset - start));
    cast(own.subspan(offset + probes, start + needed - offset - probes));
    return ratio();
  }

 private:
  Rgb ratio() const {
    const auto of = [](float part, float whole) {
      return whole > 0 ? std::min(part / whole, 1.0F) : 1;
    };
    return {of(reaching_.r, all_.r), of(reaching_.g, all_.g), of(reaching_.b, all_.b)};
  }

  void cast(std::span<const SkyDirection> directions) {
    RayBatch& rays = work_.shadows.rays;
    const Vec3 origin = surface_.offset_origin(1);
    rays.count = 0;
    for (const auto& [direction, weight] : directions) {
      const auto cosine = static_cast<float>(dot(direction, surface_.normal));
      const int i = rays.count;
      rays.set(
          i, {origin + lift_share(surface_.geometric_normal, direction) * surface_.lift, direction},
          infinity);
      work_.shadows.medium[i] = medium_;
      weights_.set(i, cosine * weight);
      rays.count += cosine > 0 ? 1 : 0;
      if (rays.count == batch_size) flush();
    }
    if (rays.count > 0) flush();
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
