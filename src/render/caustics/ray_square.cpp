#include "render/caustics/ray_square.h"

#include "math/warp.h"

namespace lancer::render {
namespace {

/// From [-1, 1]² to the share of a disc's area that is nearer its middle, and the fraction of a
/// turn (Shirley and Chiu, "A Low Distortion Map Between Disk and Square", 1997).
Vec2 concentric(Vec2 p) {
  const bool is_wide = std::abs(p.x) > std::abs(p.y);
  const double radius = is_wide ? p.x : p.y;
  if (radius == 0) return {};
  const double eighths = is_wide ? p.y / p.x : 2 - p.x / p.y;
  return {square(radius), wrap_unit(eighths / 8 + (radius < 0 ? 0.5 : 0))};
}

/// Its inverse, for the point at `radius` in the direction `towards`.
Vec2 from_concentric(double radius, Vec2 towards) {
  const bool is_wide = std::abs(towards.x) > std::abs(towards.y);
  const double major = is_wide ? towards.x : towards.y;
  const double minor = is_wide ? towards.y : towards.x;
  const double along = std::copysign(radius, major);
  const double across = radius * 4 / pi * std::atan2(minor, std::abs(major));
  return is_wide ? Vec2{along, across} : Vec2{across, along};
}

}  // namespace

RaySquare RaySquare::cone(Vec3 apex, Vec3 axis, double opening) {
  RaySquare rays;
  rays.origin_ = apex;
  rays.axes_ = basis_around(axis);
  rays.opening_ = opening;
  return rays;
}

RaySquare RaySquare::all_around(Vec3 point, const Stage& stage) {
  return cone(point, normalize_or(stage.center - point, {0, 0, -1}), 2);
}

RaySquare RaySquare::parallel(Vec3 direction, const Stage& stage) {
  RaySquare rays = cone(stage.center, direction, 0);
  rays.scale_ = stage.scale;
  return rays;
}

RaySquare::Beam RaySquare::beam_at(Vec2 place) const {
  const Vec2 centred = place - Vec2{0.5, 0.5};
  if (!is_parallel())
    return {{origin_, axes_.to_world(uniform_cone(concentric(2 * centred), opening_))},
            2 * pi * opening_};
  const Vec2 p{std::tan(pi * centred.x), std::tan(pi * centred.y)};
  return {{origin_ + scale_ * axes_.to_world({p.x, p.y, 0}), axes_.z},
          square(pi * scale_) * (1 + p.x * p.x) * (1 + p.y * p.y)};
}

Vec2 RaySquare::place_of(Vec3 point) const {
  const Vec3 p = axes_.to_local(point - origin_);
  if (is_parallel())
    return {0.5 + std::atan(p.x / scale_) / pi, 0.5 + std::atan(p.y / scale_) / pi};
  const double drop = std::max(0.0, 1 - normalize_or(p, {0, 0, 1}).z);
  return Vec2{0.5, 0.5} + 0.5 * from_concentric(std::sqrt(drop / opening_), {p.x, p.y});
}

Ray RaySquare::from_afar(const Ray& ray) const {
  return {ray.at(-1e4 * (scale_ + length(ray.origin - origin_))), ray.direction};
}

}  // namespace lancer::render
