#pragma once

#include <variant>

#include "kernel/bsdf/layer_closures.h"

namespace lancer::kernel {

template <class Float>
using AnyClosure = std::variant<Diffuse<Float>, Multiscatter<Float>, Microfacet<Float>,
                                RoughConductor<Float>, RoughDielectric<Float>, RoughPane<Float>,
                                Translucent<Float>, Sheen<Float>, Clearcoat<Float>>;

template <class Float>
struct BsdfSample {
  Vector3<Float> wi;  ///< In the world.
  Spectrum<Float>
      weight;     ///< The BSDF times the cosine, over the density. Black if it is absorbed.
  Float pdf = 0;  ///< 0 for a delta lobe.
  Mask<Float> is_transmitted = false;
  /// Straight on, as shadow rays go: through a cut-out, thin glass or an index of 1.
  Mask<Float> is_passed = false;
};

/// A short array of closures, and the delta lobes, at one point and for one `wo`. The values are
/// shares of power. The caller applies the η² by which refraction concentrates radiance.
template <class Float>
class Bsdf {
  using Bool = Mask<Float>;

 public:
  explicit Bsdf(const Incidence<Float>& incidence) : at(incidence) {}

  Incidence<Float> at;
  Float eta = 1;  ///< As for `refract`.

  // Delta lobes have one direction each, and so can be sampled but not evaluated.
  Spectrum<Float> mirrored, refracted, passed;
  Float coat_mirrored = 0;
  Vector3<Float> refracted_wi, coat_wi;  ///< In the frame.

  /// Of the closures that transmit, and of those that are a glossy reflection with this alpha.
  Float transmission_weight = 0, glossy_weight = 0, glossy_alpha = 0;

  /// `weight` is about how much light it returns, which is how often it is sampled.
  template <class Closure>
  void add(const Closure& closure, Float weight) {
    if (!any(weight > 0)) return;
    weights_[count_] = select(weight > 0, weight, 0);
    non_delta_weight_ += weights_[count_];
    std::construct_at(&closures_[count_++], closure);
  }

  Float non_delta_weight() const { return non_delta_weight_; }
  Float delta_weight() const {
    return max_component(mirrored) + max_component(refracted) + max_component(passed) +
           coat_mirrored;
  }

  /// The BSDF times the cosine, and the density of `sample`. `wi` is in the world.
  Scattering<Float> eval(Vector3<Float> wi) const { return eval_in_frame(at.frame.to_local(wi)); }

  /// u.x picks a lobe and is then stretched to [0, 1) again, which keeps it stratified.
  /// Where `is_given`, the sample is as if it had chosen the `given` direction of the world.
  BsdfSample<Float> sample(const ClosureSample<Float>& numbers, Bool is_given = false,
                           const Vector3<Float>& given = {}) const {
    const Float total = non_delta_weight_ + delta_weight();
    const Float pick = select(is_given, -1, numbers.u.x * total);
    const Bool is_delta = !(pick < non_delta_weight_);
    Vector3<Float> wi;
    if (any(is_given)) wi = select(is_given, at.frame.to_local(given), {});
    Float before = 0;
    for (int i = 0; i < count_; ++i) {
      const Bool is_picked = pick >= before && pick < before + weights_[i];
      if (any(is_picked)) {
        const ClosureSample<Float> own{
            {min((pick - before) / weights_[i], 1 - 0x1p-24F), numbers.u.y}, numbers.choice};
        const auto sample = [&](const auto& closure) { return closure.sample(at, own); };
        wi = select(is_picked, std::visit(sample, closures_[i]), wi);
      }
      before += weights_[i];
    }
    const auto [value, pdf] = eval_in_frame(wi);
    BsdfSample<Float> result{wi, select(pdf > 0, (1 / pdf) * value, {}), pdf};
    if (any(is_delta)) pick_delta(is_delta, pick - non_delta_weight_, total, result);
    return in_world(result);
  }

  /// Among the delta lobes alone, as a photon of a caustic goes.
  BsdfSample<Float> sample_delta(Float u) const {
    BsdfSample<Float> result;
    pick_delta(true, u * delta_weight(), delta_weight(), result);
    return in_world(result);
  }

  /// The closures of one lane.
  Bsdf<float> non_delta_part(int i) const {
    Bsdf<float> one({lane(at.frame, i), lane(at.wo, i), at.albedos});
    one.eta = lane(eta, i);
    one.transmission_weight = lane(transmission_weight, i);
    for (int k = 0; k < count_; ++k)
      std::visit([&](const auto& closure) { one.add(lane(closure, i), lane(weights_[k], i)); },
                 closures_[k]);
    return one;
  }

 private:
  /// A material has up to six, but lanes may have different materials.
  static constexpr int max_closures = LaneTraits<Float>::count == 1 ? 6 : 13;

  [[gnu::noinline, gnu::flatten]] Scattering<Float> eval_in_frame(const Vector3<Float>& wi) const {
    Scattering<Float> sum;
    for (int i = 0; i < count_; ++i) {
      const auto [value, pdf] =
          std::visit([&](const auto& closure) { return closure.eval(at, wi); }, closures_[i]);
      const Bool counts = weights_[i] > 0 && pdf > 0;
      sum.value += select(counts, value, {});
      sum.pdf += select(counts, weights_[i] * pdf, 0);
    }
    sum.pdf = select(sum.pdf > 0, sum.pdf / (non_delta_weight_ + delta_weight()), 0);
    return sum;
  }

  void pick_delta(Bool is_delta, Float pick, Float total, BsdfSample<Float>& result) const {
    Spectrum<Float> color;
    Float before = 0;
    const auto offer = [&](Spectrum<Float> lobe, Vector3<Float> wi) {
      // A later lobe overrides, so that rounding never leaves a path with none.
      const Bool is_picked = is_delta && max_component(lobe) > 0 && pick >= before;
      before += max_component(lobe);
      color = select(is_picked, lobe, color);
      result.wi = select(is_picked, wi, result.wi);
      return is_picked;
    };
    offer(mirrored, {-at.wo.x, -at.wo.y, at.wo.z});
    if (any(coat_mirrored > 0)) offer(grey<Float>(coat_mirrored), coat_wi);
    offer(refracted, refracted_wi);
    result.is_passed = offer(passed, -at.wo);
    result.weight =
        select(max_component(color) > 0, (total / max_component(color)) * color, result.weight);
  }

  BsdfSample<Float> in_world(BsdfSample<Float> sample) const {
    sample.is_transmitted = sample.wi.z < 0;
    sample.wi = at.frame.to_world(sample.wi);
    return sample;
  }

  Float non_delta_weight_ = 0;
  int count_ = 0;
  std::array<Float, max_closures> weights_;
  union {
    std::array<AnyClosure<Float>, max_closures> closures_;  // Only the first `count_` are made.
  };
};

}  // namespace lancer::kernel
