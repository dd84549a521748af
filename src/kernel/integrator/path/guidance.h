#pragma once

#include "kernel/integrator/path/state.h"

namespace lancer::kernel {

/// What the guide says of one hit: which way to scatter, and which rays are worth their cost (Rath
/// et al., "EARS: Efficiency-Aware Russian Roulette and Splitting", 2022). Here each kind of ray
/// has a roulette of its own. Without a guide, it leaves all as it is.
template <class Float>
class Guidance {
  using Bool = Mask<Float>;
  using UInt = UIntOf<Float>;

 public:
  explicit Guidance(const Guide& guide) : guide_(guide) {}

  /// Notes the cell in `context`. The first hit of a path also tells how bright its pixel is.
  template <class Real>
  [[gnu::noinline, gnu::flatten]] void look_up(const BasicInteraction<Real>& surface,
                                               const Bsdf<Float>& bsdf,
                                               LightSampleContext<Float>& context,
                                               PathState<Float>& path) {
    const Vector3<Float> position = guide_.from_world(surface.position);
    const Vector3<Float> normal = cast<Float>(surface.geometric_normal);
    place_ = {position.x, position.y, position.z, normal.x, normal.y, normal.z};
    context.cell = guide_.cell_at(place_);
    cell_ = gather(guide_.cells.data(), context.cell);

    const Float albedo = bsdf.non_delta_weight() + bsdf.delta_weight();
    is_cut_out_ = !(albedo > max_component(bsdf.passed));
    weight_ = average(path.throughput) / path.eta_scale * albedo;
    path.importance =
        select(path.importance > 0 || is_cut_out_, path.importance,
               1 / sqrt(square(weight_ * cell_.light) + square(guide_.dark) + 1e-30F));
    need_ = guide_.effort * path.importance * weight_;

    const Float per_albedo = 1 / max(albedo, 1e-30F);
    const Float glossy = bsdf.glossy_weight * per_albedo;
    wide_share_ = max(bsdf.non_delta_weight() * per_albedo - glossy, 0);
    if (guide_.scatter_lobes.empty()) return;
    std::construct_at(&mixture_, gather(guide_.scatter_lobes.data(), context.cell),
                      cell_.offset_of(position));
    // A glossy surface only takes the lobes that it reflects towards the path.
    for (GuideLobe<Float>& lobe : mixture_.lobes) {
      Float share = wide_share_;
      if (const Bool is_glossy = context.glossy.share > 0; any(is_glossy)) {
        const Float gloss = light_tree::gloss_towards(context, lobe.axis, 1 / sqrt(lobe.area));
        share += select(is_glossy, glossy * min(gloss, 1), 0);
      }
      lobe.weight *= share;
    }
  }

  GuideVertex<Float> vertex(UInt cell, const PathState<Float>& path) const {
    return {place_,          select(is_cut_out_, none, cell), path.id,
            path.importance, weight_ * path.eta_scale,        wide_share_};
  }
  Bool is_cut_out() const { return is_cut_out_; }

  bool decides_roulette() const { return guide_.effort > 0; }

  /// How many branches the path should go on as. Each then needs less.
  UInt split(Bool can_split, const PathState<Float>& path) {
    const Float wanted = floor(need_ * cell_.branch_worth + 0.4F);
    const Float count = select(can_split && wanted > 1, min(wanted, Float(path.max_branches)), 1);
    need_ = need_ / count;
    return UInt(count);
  }

  Float scatter_chance() const { return chance(cell_.scatter_worth); }
  Float tree_chance() const { return chance(cell_.tree_worth); }
  Float sky_chance() const { return chance(cell_.sky_worth); }

  struct Sample : BsdfSample<Float> {
    Bool is_guided = false;
    Float mixture_pdf = 0;
  };

  /// Its `pdf` stays the BSDF's. Weighed by that, light samples need no lobes, and what is left
  /// for scattered rays to find does not change as the lobes learn it.
  Sample sample(const Bsdf<Float>& bsdf, const ClosureSample<Float>& numbers) const {
    typename LobeMixture<Float, scatter_lobe_count>::Sample drawn{false, {}, numbers.u};
    if (!guide_.scatter_lobes.empty()) drawn = mixture_.sample(numbers.u);
    Sample result{bsdf.sample({drawn.u, numbers.choice}, drawn.is_guided, drawn.direction),
                  drawn.is_guided};
    result.mixture_pdf = result.pdf;
    if (guide_.scatter_lobes.empty()) return result;
    const Bool is_wide = result.pdf > 0;
    result.mixture_pdf = select(is_wide, mixture_.pdf(result.wi, result.pdf), 0);
    result.weight = select(is_wide, result.pdf / result.mixture_pdf, 1 / (1 - mixture_.weight())) *
                    result.weight;
    return result;
  }

 private:
  /// A cell's worth is only an estimate, so no ray is ever given up for good. Twice the chance of
  /// the theory measured best: that knows nothing of stratification, which roulette spoils.
  Float chance(Float worth) const {
    constexpr float least = 0.1F;
    return decides_roulette() ? clamp(2 * need_ * worth, least, 1) : 1;
  }

  const Guide& guide_;
  GuidePlace<Float> place_;
  GuideCell<Float> cell_;
  Float weight_ = 0, wide_share_ = 0;
  Float need_ = 0;  ///< The rays that it should trace for each unit of their worth.
  Bool is_cut_out_ = false;
  union {
    LobeMixture<Float, scatter_lobe_count> mixture_;  // Only made if the guide has lobes.
  };
};

}  // namespace lancer::kernel
