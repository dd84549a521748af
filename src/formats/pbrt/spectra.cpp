#include "formats/pbrt/spectra.h"

#include <array>

#include "base/text.h"

namespace lancer::pbrt {
namespace {

/// The CIE 1931 observer, as fitted by Wyman, Sloan and Shirley (2013).
Vec3 observer(double nanometres) {
  const auto lobe = [&](double peak, double below, double above) {
    return std::exp(-0.5 * square((nanometres - peak) / (nanometres < peak ? below : above)));
  };
  return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) -
              0.065 * lobe(501.1, 20.4, 26.2),
          0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
          1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

/// A spectrum of 1 everywhere has Y = 1.
template <class Spectrum>
Vec3 xyz_of(Spectrum spectrum) {
  Vec3 sum;
  double total = 0;
  for (int nanometres = 380; nanometres <= 780; nanometres += 2) {
    sum += spectrum(nanometres) * observer(nanometres);
    total += observer(nanometres).y;
  }
  return sum / total;
}

struct NamedSpectrum {
  std::string_view name;
  Rgb color;
};

constexpr std::array<NamedSpectrum, 22> named_spectra{{
    {"metal-Ag-eta", {0.155F, 0.117F, 0.138F}},
    {"metal-Ag-k", {4.828F, 3.122F, 2.147F}},
    {"metal-Al-eta", {1.657F, 0.880F, 0.521F}},
    {"metal-Al-k", {9.224F, 6.270F, 4.837F}},
    {"metal-Au-eta", {0.143F, 0.375F, 1.442F}},
    {"metal-Au-k", {3.983F, 2.386F, 1.603F}},
    {"metal-Cu-eta", {0.200F, 0.924F, 1.102F}},
    {"metal-Cu-k", {3.913F, 2.453F, 2.142F}},
    {"metal-CuZn-eta", {0.444F, 0.527F, 1.094F}},
    {"metal-CuZn-k", {3.695F, 2.765F, 1.829F}},
    {"metal-MgO-eta", grey(1.74F)},
    {"metal-MgO-k", black},
    {"metal-TiO2-eta", {2.58F, 2.66F, 2.85F}},
    {"metal-TiO2-k", black},
    {"glass-BK7", grey(1.517F)},
    {"glass-BAF10", grey(1.670F)},
    {"glass-FK51A", grey(1.487F)},
    {"glass-LASF9", grey(1.850F)},
    {"glass-F5", grey(1.673F)},
    {"glass-F10", grey(1.728F)},
    {"glass-F11", grey(1.785F)},
    {"stdillum-D65", white},
}};

}  // namespace

Rgb color_of_xyz(Vec3 xyz) {
  return max(black,
             to_rgb({dot(xyz, {3.2406, -1.5372, -0.4986}), dot(xyz, {-0.9689, 1.8758, 0.0415}),
                     dot(xyz, {0.0557, -0.2040, 1.0570})}));
}

Rgb color_of_samples(std::span<const double> pairs) {
  const Rgb color = color_of_xyz(xyz_of([&](double nanometres) {
    size_t i = 0;
    while (i + 2 < pairs.size() && pairs[i + 2] <= nanometres) i += 2;
    if (i + 2 == pairs.size() || nanometres <= pairs[i]) return pairs[i + 1];
    return std::lerp(pairs[i + 1], pairs[i + 3],
                     (nanometres - pairs[i]) / (pairs[i + 2] - pairs[i]));
  }));
  const Rgb flat = color_of_xyz(xyz_of([](double /*nanometres*/) { return 1.0; }));
  return {color.r / flat.r, color.g / flat.g, color.b / flat.b};
}

Rgb color_of_black_body(double kelvin, bool peak_is_one) {
  const auto planck = [&](double nanometres) {
    return std::pow(nanometres, -5) / std::expm1(1.438777e7 / (nanometres * kelvin));
  };
  const Vec3 xyz = xyz_of(planck);
  if (!std::isnormal(xyz.y)) return black;
  return color_of_xyz(xyz / (peak_is_one ? planck(2.8977721e6 / kelvin) : xyz.y));
}

std::optional<Rgb> named_spectrum(std::string_view name) {
  const auto* found = std::ranges::find_if(named_spectra, [&](const NamedSpectrum& known) {
    return equal_ignoring_case(known.name, name);
  });
  return found == named_spectra.end() ? std::nullopt : std::optional(found->color);
}

}  // namespace lancer::pbrt
