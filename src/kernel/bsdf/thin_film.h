#pragma once

#include "kernel/bsdf/fresnel.h"
#include "math/fast_power.h"

// Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying
// Iridescence" (2017), with the simplifications of glTF.

namespace lancer::kernel {

/// The colour of the fringe cos(2π·path/λ + phase), summed over the spectrum as the eye weighs it.
/// `path` is in nanometres, and the phase is 0 or π, so it is left to the caller as a sign.
template <class Float>
inline Spectrum<Float> interference_fringe(Float path) {
  // The paper fits Gaussians to CIE's curves over 1/λ, whose transforms have a closed form.
  const auto lobe = [&](double height, double centre, double variance) {
    const Float wave = circle_point(wrap_unit(path * Float(1e-9 * centre))).x;
    return Float(height * std::sqrt(2 * pi * variance) / 1.0685e-7) * wave *
           fast_exp(-Float(variance * square(2e-9 * pi)) * square(path));
  };
  const Float x = lobe(5.4856e-13, 1.6810e6, 4.3278e9) + lobe(9.7470e-14, 2.2399e6, 4.5282e9);
  const Float y = lobe(4.4201e-13, 1.7953e6, 9.3046e9);
  const Float z = lobe(5.2481e-13, 2.2084e6, 6.6121e9);
  // Balanced so that light of even power is white, and a film that is too thin to show has no tint.
  return Spectrum<Float>{1 / 1.205F, 1 / 0.948F, 1 / 0.909F} *
         Spectrum<Float>{3.2404542F * x - 1.5371385F * y - 0.4985314F * z,
                         -0.9692660F * x + 1.8760108F * y + 0.0415560F * z,
                         0.0556434F * x - 0.2040259F * y + 1.0572252F * z};
}

/// What a film in air reflects, over a base that alone would reflect `base_f0` head on.
template <class Float>
[[gnu::noinline, gnu::flatten]] Spectrum<Float> thin_film_reflectance(
    const Float& cosine, const Float& film_index, const Float& thickness,
    const Spectrum<Float>& base_f0) {
  const auto reflectance = [](Float a, Float b, Float c) {
    return schlick(grey<Float>(square((a - b) / (a + b))), c).r;
  };
  const Float index = select(thickness > 0, max(film_index, 1), 1);
  const Float inner_cosine = sqrt(1 - (1 - square(cosine)) / square(index));
  const Float top = min(reflectance(index, 1, cosine), 0.9999F);
  const Float path = 2 * index * thickness * inner_cosine;
  const Spectrum<Float> first = interference_fringe(path);
  const Spectrum<Float> second = interference_fringe(2 * path);
  const auto channel = [&](Float f0, Float first_fringe, Float second_fringe) {
    const Float root = sqrt(clamp(f0, 0, 0.9999F));
    const Float base_index = (1 + root) / (1 - root);
    const Float bottom = reflectance(base_index, index, inner_cosine);
    const Float round_trip = min(top * bottom, 0.9999F);
    const Float from_below = square(1 - top) * bottom / (1 - round_trip);
    // Each trip turns the wave over, unless the base is less dense than the film.
    const Float amplitude = select(base_index < index, Float(1), -1) * sqrt(round_trip);
    return clamp(
        top + from_below +
            2 * (from_below - (1 - top)) * amplitude * (first_fringe + amplitude * second_fringe),
        0, 1);
  };
  return {channel(base_f0.r, first.r, second.r), channel(base_f0.g, first.g, second.g),
          channel(base_f0.b, first.b, second.b)};
}

/// The reflectance head on from which Schlick's term gives this one at this angle.
template <class Float>
inline Spectrum<Float> f0_for(Spectrum<Float> reflectance, Float cosine) {
  const Float grazing = min(schlick(Spectrum<Float>{}, cosine).r, 0.9999F);
  return max((1 / (1 - grazing)) * (reflectance - grey<Float>(grazing)), {});
}

}  // namespace lancer::kernel
