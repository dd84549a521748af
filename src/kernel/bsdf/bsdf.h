#pragma once

#include <cstdint>

#include "kernel/bsdf/lobes.h"

namespace lancer::kernel {

/// How a path went on from a surface.
enum class Bounce : uint8_t {
  absorbed,
  scattered,  ///< By a lobe with some width.
  mirrored,
  refracted,
  passed,  ///< Straight on, as shadow rays do: through a cut-out, thin glass or an index of 1.
};

struct BsdfSample {
  Bounce bounce = Bounce::absorbed;
  Vec3 in;
  Rgb weight;      ///< The BSDF times the cosine, divided by the density.
  double pdf = 0;  ///< Only if `scattered`.
};

/// The lobes at one point, for one `out`; lobes.h gives the frame and the measure. The values are
/// shares of power. The caller applies the η² by which refraction concentrates radiance.
struct Bsdf {
  Vec3 out;
  MatteLobe matte;
  GlossLobe gloss;
  RoughGlassLobe glass;
  /// About how much light each of those returns, which is how often it is sampled.
  float matte_share = 0, gloss_share = 0, glass_share = 0;

  // Sharp lobes have one direction each, and so can be sampled but not evaluated.
  Rgb mirrored, refracted, passed;
  Vec3 refracted_direction;

  float non_delta_share() const { return matte_share + gloss_share + glass_share; }
  float delta_share() const {
    return max_component(mirrored) + max_component(refracted) + max_component(passed);
  }

  Scattering evaluate(Vec3 in) const {
    Scattering sum;
    const auto add = [&](const auto& lobe, float share) {
      if (share == 0) return;
      const Scattering part = lobe.evaluate(out, in);
      sum.value += part.value;
      sum.pdf += share * part.pdf;
    };
    add(matte, matte_share);
    add(gloss, gloss_share);
    add(glass, glass_share);
    if (sum.pdf > 0) sum.pdf /= non_delta_share() + delta_share();
    return sum;
  }

  BsdfSample sample(Vec2 u, double extra) const { return weighed(choose(u, extra)); }

  /// The first half of `sample`, which leaves a scattered ray without its weight and density.
  /// u.x picks a lobe and is then stretched to [0, 1) again, which keeps it stratified.
  BsdfSample choose(Vec2 u, double extra) const {
    const double total = non_delta_share() + delta_share();
    double pick = u.x * total;
    const auto picks = [&](double share) {
      if (pick < share) u.x = pick / share;
      pick -= share;
      return pick < 0;
    };
    if (picks(matte_share)) return {Bounce::scattered, MatteLobe::sample(out, u)};
    if (picks(gloss_share)) return {Bounce::scattered, gloss.sample(out, u)};
    if (picks(glass_share)) return {Bounce::scattered, glass.sample(out, u, extra)};
    return pick_sharp(pick, total);
  }

  BsdfSample weighed(const BsdfSample& chosen) const {
    if (chosen.bounce != Bounce::scattered) return chosen;
    const auto [value, pdf] = evaluate(chosen.in);
    return pdf > 0 ? BsdfSample{Bounce::scattered, chosen.in, (1 / pdf) * value, pdf}
                   : BsdfSample{};
  }

  /// Among the sharp lobes alone, as a photon of a caustic goes.
  BsdfSample sample_delta(double u) const { return pick_sharp(u * delta_share(), delta_share()); }

 private:
  BsdfSample pick_sharp(double pick, double total) const {
    const auto picks = [&](Rgb color) { return (pick -= max_component(color)) < 0; };
    const auto weight = [&](Rgb color) { return (total / max_component(color)) * color; };
    if (picks(mirrored)) return {Bounce::mirrored, {-out.x, -out.y, out.z}, weight(mirrored)};
    if (picks(refracted)) return {Bounce::refracted, refracted_direction, weight(refracted)};
    if (picks(passed)) return {Bounce::passed, -out, weight(passed)};
    return {};
  }
};

}  // namespace lancer::kernel
