#include "formats/spectra.h"

#include <array>
#include <vector>

#include "base/text.h"
#include "image/color_space.h"

namespace lancer {

struct ColorSpace {
  std::string_view name;
  Chromaticities chromaticities;
};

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
  for (int nanometres = 360; nanometres <= 830; ++nanometres) {
    const Vec3 response = observer(nanometres);
    sum += spectrum(nanometres) * response;
    total += response.y;
  }
  return sum / total;
}

/// With Y = 1.
template <class Entry, size_t count>
const Entry* find_named(const std::array<Entry, count>& table, std::string_view name) {
  const auto* found = std::ranges::find_if(
      table, [&](const Entry& entry) { return equal_ignoring_case(entry.name, name); });
  return found == table.end() ? nullptr : found;
}

constexpr std::array<ColorSpace, 3> color_spaces{{
    {"dci-p3", display_p3},
    {"rec2020", rec2020},
    {"aces2065-1", aces_ap0},
}};

struct Illuminant {
  std::string_view name;
  Vec2 chromaticity;
};

constexpr std::array<Illuminant, 16> illuminants{{
    {"stdillum-A", {0.4476, 0.4074}},
    {"stdillum-D50", {0.3457, 0.3585}},
    {"stdillum-D65", d65},
    {"stdillum-F1", {0.3131, 0.3373}},
    {"stdillum-F2", {0.3721, 0.3753}},
    {"stdillum-F3", {0.4091, 0.3943}},
    {"stdillum-F4", {0.4402, 0.4033}},
    {"stdillum-F5", {0.3138, 0.3453}},
    {"stdillum-F6", {0.3779, 0.3884}},
    {"stdillum-F7", {0.3129, 0.3293}},
    {"stdillum-F8", {0.3459, 0.3588}},
    {"stdillum-F9", {0.3742, 0.3728}},
    {"stdillum-F10", {0.3461, 0.3599}},
    {"stdillum-F11", {0.3805, 0.3771}},
    {"stdillum-F12", {0.4370, 0.4044}},
    {"illum-acesD60", aces_white},
}};

struct NamedIndex {
  std::string_view name;
  Rgb color;
};

constexpr std::array<NamedIndex, 35> indices{{
    {"metal-Ag-eta", {0.155F, 0.117F, 0.138F}},
    {"metal-Ag-k", {4.828F, 3.122F, 2.147F}},
    {"metal-Al-eta", {1.657F, 0.880F, 0.521F}},
    {"metal-Al-k", {9.224F, 6.270F, 4.837F}},
    {"metal-Au-eta", {0.143F, 0.375F, 1.442F}},
    {"metal-Au-k", {3.983F, 2.386F, 1.603F}},
    {"metal-Cr-eta", {4.37F, 2.92F, 1.65F}},
    {"metal-Cr-k", {5.21F, 4.23F, 3.75F}},
    {"metal-Cu-eta", {0.200F, 0.924F, 1.102F}},
    {"metal-Cu-k", {3.913F, 2.453F, 2.142F}},
    {"metal-CuZn-eta", {0.444F, 0.527F, 1.094F}},
    {"metal-CuZn-k", {3.695F, 2.765F, 1.829F}},
    {"metal-Hg-eta", {2.40F, 1.44F, 0.91F}},
    {"metal-Hg-k", {6.33F, 4.37F, 3.42F}},
    {"metal-MgO-eta", grey(1.74F)},
    {"metal-MgO-k", black},
    {"metal-Mo-eta", {4.48F, 3.53F, 2.78F}},
    {"metal-Mo-k", {4.11F, 3.42F, 3.15F}},
    {"metal-Ni-eta", {2.37F, 1.66F, 1.47F}},
    {"metal-Ni-k", {4.50F, 3.05F, 2.35F}},
    {"metal-Rh-eta", {2.59F, 1.86F, 1.55F}},
    {"metal-Rh-k", {6.78F, 4.70F, 3.98F}},
    {"metal-TiN-eta", {1.65F, 1.15F, 1.38F}},
    {"metal-TiN-k", {3.37F, 1.94F, 1.10F}},
    {"metal-TiO2-eta", {2.58F, 2.66F, 2.85F}},
    {"metal-TiO2-k", black},
    {"metal-W-eta", {4.37F, 3.30F, 3.00F}},
    {"metal-W-k", {3.50F, 2.60F, 2.27F}},
    {"glass-BK7", grey(1.517F)},
    {"glass-BAF10", grey(1.670F)},
    {"glass-FK51A", grey(1.487F)},
    {"glass-LASF9", grey(1.850F)},
    {"glass-F5", grey(1.673F)},
    {"glass-F10", grey(1.728F)},
    {"glass-F11", grey(1.785F)},
}};

}  // namespace

Rgb color_of_xyz(Vec3 xyz) { return max(black, to_rgb(rec709_from_xyz(xyz))); }

Rgb balanced(Rgb color, Vec3 white_xyz) {
  const Rgb neutral = max(color_of_xyz(white_xyz), grey(1e-3F));
  return {color.r / neutral.r, color.g / neutral.g, color.b / neutral.b};
}

Rgb reflectance_of_xyz(Vec3 xyz) {
  static const Vec3 flat = xyz_of([](double /*nanometres*/) { return 1.0; });
  return balanced(color_of_xyz(xyz), flat);
}

Rgb color_of_rgb(Vec3 rgb, const ColorSpace* space) {
  if (space == nullptr) return max(black, to_rgb(rgb));
  return max(black,
             to_rgb(rec709_from(space->chromaticities, space->chromaticities.white).vector(rgb)));
}

Vec3 xyz_of_samples(std::span<const double> pairs, Extrapolation ends) {
  std::vector<Vec2> samples;
  for (size_t i = 0; i < pairs.size(); i += 2) samples.push_back({pairs[i], pairs[i + 1]});
  std::ranges::stable_sort(samples, {}, &Vec2::x);
  return xyz_of([&](double nanometres) {
    if (ends == Extrapolation::zero &&
        (nanometres < samples.front().x || nanometres > samples.back().x))
      return 0.0;
    const auto above = std::ranges::upper_bound(samples, nanometres, {}, &Vec2::x);
    if (above == samples.begin()) return above->y;
    const Vec2 below = *std::prev(above);
    if (above == samples.end()) return below.y;
    return std::lerp(below.y, above->y, (nanometres - below.x) / (above->x - below.x));
  });
}

Vec3 xyz_of_black_body(double kelvin, Normalization unit) {
  const auto planck = [&](double nanometres) {
    return std::pow(nanometres, -5) / std::expm1(1.438777e7 / (nanometres * kelvin));
  };
  const Vec3 xyz = xyz_of(planck);
  if (!std::isnormal(xyz.y) || kelvin <= 0) return {};
  return xyz / (unit == Normalization::peak ? planck(2.8977721e6 / kelvin) : xyz.y);
}

Vec3 xyz_of_daylight(double kelvin) {
  if (kelvin < 4000) return xyz_of_black_body(kelvin, Normalization::luminance);
  const double t = 1000 / kelvin;
  const double x = kelvin <= 7000 ? 0.244063 + t * (0.09911 + t * (2.9678 - t * 4.607))
                                  : 0.23704 + t * (0.24748 + t * (1.9018 - t * 2.0064));
  return at_unit_luminance({x, x * (2.87 - 3 * x) - 0.275});
}

const ColorSpace* named_color_space(std::string_view name) {
  return find_named(color_spaces, name);
}

std::optional<Vec3> named_illuminant(std::string_view name) {
  const Illuminant* found = find_named(illuminants, name);
  return found == nullptr ? std::nullopt : std::optional(at_unit_luminance(found->chromaticity));
}

std::optional<Rgb> named_index(std::string_view name) {
  const NamedIndex* found = find_named(indices, name);
  return found == nullptr ? std::nullopt : std::optional(found->color);
}

}  // namespace lancer
