#pragma once

#include "device/cpu/path/ledger.h"

namespace lancer::cpu {

/// Roulette leaves the first bounces alone, since they carry most of the light.
inline constexpr int safe_bounces = 2;

/// Sends each path on in a direction that its material chooses, or ends it.
template <class Observer>
class Bounces {
 public:
  Bounces(const PathSettings& settings, Observer& observer, PathWorkspace& work)
      : settings_(settings), observer_(observer), work_(work), ledger_(observer, work) {}

  void scatter() {
    if (!work_.matte.rays.empty()) scatter_matte_hits();
    scatter_full_hits();
  }

 private:
  /// After this many, even a path that has lost nothing may end.
  static constexpr int long_path = 200;

  void scatter_matte_hits() {
    PathWorkspace& work = work_;
    MatteHits& matte = work.matte;
    const int count = work.rays.count;
    for (int i = 0; i < count; ++i) {
      const Vec3 in =
          cosine_around(work.lit.normal[i], {work.numbers.bsdf_x[i], work.numbers.bsdf_y[i]});
      matte.direction.set(i, in);
      matte.pdf[i] = dot(in, work.lit.normal[i]) * (1 / pi);
    }
    for (const int i : matte.rays) {
      Path& path = work.paths[i];
      path.weight = matte.weight[i];
      note_bounce(i, matte.pdf[i]);
      ledger_.send_on(i, {work.lit.offset_origin[i], matte.direction[i]}, RayKind::scattered,
                      survives(path, work.numbers.roulette[i]));
    }
  }

  void scatter_full_hits() {
    FullHits& full = work_.full;
    const StepNumbers& numbers = work_.numbers;
    for (const int i : full.rays)
      full.bounces[i] =
          full.scatterers[i].bsdf.choose({numbers.bsdf_x[i], numbers.bsdf_y[i]}, numbers.extra[i]);
    for (const int i : full.rays)
      full.bounces[i] = full.scatterers[i].bsdf.weighed(full.bounces[i]);
    for (const int i : full.rays) {
      Path& path = work_.paths[i];
      const Bounce bounce = full.bounces[i].bounce;
      const bool may_bounce = path.bounces < settings_.max_bounces;
      if (path.wants_guides && !guides_look_on(path, full.scatterers[i].bsdf, bounce))
        ledger_.note_guides(path, work_.surfaces[i], full.scatterers[i].color);
      if (bounce == Bounce::absorbed || (!may_bounce && bounce != Bounce::passed)) {
        observer_.end(path.id, may_bounce ? Ending::absorbed : Ending::depth);
      } else {
        go_on(i, work_.surfaces[i], full.scatterers[i], full.bounces[i]);
      }
    }
  }

  /// A mirror or a window shows the guides of what is seen in it. A surface that is only partly one
  /// shows its own: picking between the two at random would make noise that the denoiser keeps.
  static bool guides_look_on(const Path& path, const Bsdf& bsdf, Bounce bounce) {
    return bounce == Bounce::passed ||
           (bounce > Bounce::scattered && bsdf.non_delta_share() < 0.05F &&
            path.bounces < safe_bounces);
  }

  void go_on(int i, const SurfaceInteraction& surface, const Scatterer& scatterer,
             const BsdfSample& sample) {
    Path& path = work_.paths[i];
    path.weight *= sample.weight;
    const bool crosses = sample.in.z < 0;
    if (crosses && surface.bounds_medium) path.medium = surface.medium_after;
    // Passing straight through is no bounce: a shadow ray from the last one competes as before.
    if (sample.bounce != Bounce::passed) {
      if (crosses) {
        path.weight = square(scatterer.eta) * path.weight;
        path.concentration *= static_cast<float>(square(scatterer.eta));
      }
      note_bounce(i, sample.pdf);
      if (!survives(path, work_.numbers.roulette[i])) return;
    }
    const RayKind sharp_kind = crosses ? RayKind::refracted : RayKind::mirrored;
    ledger_.send_on(i, scatterer.spawn(surface, work_.rays.direction[i], sample),
                    sample.bounce == Bounce::scattered ? RayKind::scattered : sharp_kind, true);
  }

  void note_bounce(int i, double pdf) {
    Path& path = work_.paths[i];
    path.origin = work_.lit.receiver(i);
    path.pdf = pdf;
    path.is_sharp &= pdf == 0;
    ++path.bounces;
  }

  /// Russian roulette: a faint path usually ends, and the rare survivor counts for the others.
  /// The square root, which Cycles uses too, gave the least error for the time.
  bool survives(Path& path, double u) {
    const float strength = average(path.weight) / path.concentration;
    bool is_alive = strength > 0;
    if (path.bounces > safe_bounces) {
      // A mirror or glass loses little, and ending paths there only makes caustics noisier.
      const float lenience = path.pdf > 0 ? 2 : 10;
      const float chance =
          std::min(std::sqrt(lenience * strength), path.bounces < long_path ? 1 : 0.97F);
      path.weight = (1 / chance) * path.weight;
      is_alive = u < chance;
    }
    if (!is_alive) observer_.end(path.id, strength > 0 ? Ending::roulette : Ending::absorbed);
    return is_alive;
  }

  const PathSettings& settings_;
  Observer& observer_;
  PathWorkspace& work_;
  Ledger<Observer> ledger_;
};

}  // namespace lancer::cpu
