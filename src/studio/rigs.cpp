#include "studio/rigs.h"

namespace lancer::studio {
namespace {

/// In degrees.
struct Direction {
  double azimuth, elevation;

  /// 1 within `half_width` of `center`, and 0 from `edge` further out.
  double around(double center, double half_width, double edge) const {
    return fade(std::abs(std::remainder(azimuth - center, 360)), half_width, edge);
  }
  double between(double low, double high, double edge) const {
    return fade(std::abs(elevation - (low + high) / 2), (high - low) / 2, edge);
  }
  static double fade(double distance, double half_width, double edge) {
    const double t = std::clamp((half_width + edge - distance) / edge, 0.0, 1.0);
    return t * t * (3 - 2 * t);
  }
};

constexpr Rgb cool{0.97F, 1, 1.05F};

/// Dark walls give metal its dark line. Against them stand a fill, two strips for the rims, and a
/// scrim behind the subject that fades across any flat top.
Rgb studio_room(Direction at) {
  if (at.elevation < 0) return 0.66F * cool;
  const double ceiling = std::lerp(0.2, 0.02, at.between(0, 12, 40));
  const double fill = 1.1 * at.around(68, 12, 7) * at.between(6, 32, 4);
  const double rims =
      at.between(6, 42, 3) * (2.6 * at.around(-112, 4, 2) + 3 * at.around(122, 4, 2));
  const double scrim = 1.0 * at.around(-158, 4, 50) * at.between(26, 38, 20);
  const double front = 0.45 * at.around(-18, 10, 12) * at.between(8, 24, 5);
  return static_cast<float>(ceiling + fill + rims + scrim + front) * cool;
}

/// A light tent, with two dark gaps so that metal keeps its edges.
Rgb soft_room(Direction at) {
  if (at.elevation < 0) return 0.72F * cool;
  const double gaps = at.between(0, 22, 10) * (at.around(100, 12, 12) + at.around(-125, 8, 12));
  return static_cast<float>(std::lerp(0.6, 0.38, at.between(0, 8, 40)) * (1 - 0.85 * gaps)) * cool;
}

Rgb dark_room(Direction at) {
  if (at.elevation < 0) return grey(0.03F);
  const double strips = at.between(6, 34, 4);
  return static_cast<float>(0.025 + 0.3 * at.around(-165, 4, 45) * at.between(28, 36, 16)) * cool +
         strips * (at.around(125, 8, 4) * Rgb{2.6F, 3, 3.6F} + at.around(55, 12, 10) * grey(0.5F));
}

Rgb day_sky(Direction at) {
  if (at.elevation < 0) return {0.6F, 0.57F, 0.53F};
  return mix(Rgb{0.17F, 0.25F, 0.42F}, Rgb{0.5F, 0.54F, 0.6F}, square(1 - at.elevation / 90));
}

scene::MeteredSky room_of(Rgb (*radiance)(Direction)) {
  constexpr int width = 256, height = 128;
  auto image = std::make_shared<Bitmap>(Bitmap{.size = {width, height}, .high_range = true});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const auto [r, g, b] =
          radiance({180 - 360 * (x + 0.5) / width, 90 - 180 * (y + 0.5) / height});
      image->floats.insert(image->floats.end(), {r, g, b, 1});
    }
  }
  return scene::metered(std::move(image));
}

Rig make_rig(scene::LightRig name) {
  const auto rig = [](Direction key, double radius, Rgb color, Rgb (*room)(Direction), Rgb floor) {
    return Rig{
        radians(key.azimuth), radians(key.elevation), radians(radius), color, room_of(room), floor};
  };
  switch (name) {
    case scene::LightRig::studio:
      return rig({-82, 58}, 15, {0.95F, 0.93F, 0.89F}, studio_room, {0.7F, 0.705F, 0.72F});
    case scene::LightRig::soft:
      return rig({-60, 55}, 30, {0.55F, 0.54F, 0.51F}, soft_room, {0.78F, 0.78F, 0.79F});
    case scene::LightRig::dramatic:
      return rig({-80, 42}, 9, {1.15F, 1.08F, 0.98F}, dark_room, {0.06F, 0.062F, 0.068F});
    case scene::LightRig::daylight:
      return rig({-76, 50}, 1, {1.02F, 0.9F, 0.72F}, day_sky, {0.64F, 0.62F, 0.58F});
  }
  return {};
}

template <scene::LightRig name>
const Rig& made_once() {
  static const Rig rig = make_rig(name);
  return rig;
}

}  // namespace

Vec3 Rig::to_key() const {
  return {std::cos(key_azimuth) * std::cos(key_elevation),
          std::sin(key_azimuth) * std::cos(key_elevation), std::sin(key_elevation)};
}

const Rig& rig_of(scene::LightRig name) {
  using enum scene::LightRig;
  constexpr std::array makers{made_once<studio>, made_once<soft>, made_once<dramatic>,
                              made_once<daylight>};
  return makers[static_cast<size_t>(name)]();
}

}  // namespace lancer::studio
