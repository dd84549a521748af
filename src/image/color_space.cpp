#include "image/color_space.h"

namespace lancer {
namespace {

Vec3 xyz_of(Vec2 xy) { return {xy.x, xy.y, 1 - xy.x - xy.y}; }

Affine xyz_from(const Chromaticities& space) {
  const Affine primaries{xyz_of(space.red), xyz_of(space.green), xyz_of(space.blue), {}};
  return primaries * scaling(inverse(primaries).vector(at_unit_luminance(space.white)));
}

}  // namespace

Vec3 at_unit_luminance(Vec2 xy) { return xyz_of(xy) / xy.y; }

Vec3 rec709_from_xyz(Vec3 xyz) {
  static const Affine matrix = inverse(xyz_from(rec709));
  return matrix.vector(xyz);
}

Affine rec709_from(const Chromaticities& space, Vec2 neutral) {
  constexpr Affine cones_from_xyz{
      {0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}, {}};
  const auto cones_under = [&](Vec2 light) {
    return inverse(scaling(cones_from_xyz.vector(at_unit_luminance(light)))) * cones_from_xyz;
  };
  return inverse(cones_under(rec709.white) * xyz_from(rec709)) * cones_under(neutral) *
         xyz_from(space);
}

}  // namespace lancer
