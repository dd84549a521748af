#include "studio/framing.h"

namespace lancer::studio {
namespace {

constexpr double filled_share = 0.86;

struct Extent {
  double middle, half;
};

/// Between the two planes with these outward normals that touch the subject.
Extent between_planes(const Subject& subject, Vec3 one, Vec3 other) {
  const double distance = length(one) * subject.support_distance(normalize(one));
  const double other_distance = length(other) * subject.support_distance(normalize(other));
  return {(distance - other_distance) / 2, (distance + other_distance) / 2};
}

/// More from the broad side of a long part, lower for an upright board and higher for a flat one.
Vec3 telling_side(Vec3 size) {
  const auto slimness = [](double thickness, double breadth) {
    return breadth > 0 ? std::clamp(1.4 - 4 * thickness / breadth, 0.0, 1.0) : 0;
  };
  const double stands_thin = std::max(slimness(size.y, std::min(size.x, size.z)),
                                      slimness(size.x, std::min(size.y, size.z)));
  const double lies_flat = slimness(size.z, std::min(size.x, size.y));
  const double azimuth =
      std::clamp(std::atan2(0.7 * std::sqrt(size.y), std::sqrt(size.x)), radians(13), radians(70)) -
      radians(8) * lies_flat;
  const double elevation = radians(26 - 14 * stands_thin + 14 * lies_flat);
  return {std::sin(azimuth) * std::cos(elevation), -std::cos(azimuth) * std::cos(elevation),
          std::sin(elevation)};
}

}  // namespace

Subject subject_in(const Bounds& bounds) {
  const Bounds box = bounds.is_empty() ? Bounds{splat(-1), splat(1)} : bounds;
  return {box, [box](Vec3 way) { return dot(way, box.center()) + dot(abs(way), box.size()) / 2; }};
}

Subject swept(const Subject& subject, Vec3 up) {
  constexpr int sides = 16;
  const Basis plan = floor_plan(normalize(up));
  const auto extent = [&](Vec3 axis) { return between_planes(subject, axis, -axis); };
  const Extent height = extent(plan.z);
  const Vec3 center = plan.to_world({extent(plan.x).middle, extent(plan.y).middle, height.middle});
  double radius = 0;
  for (int side = 0; side < sides; ++side) {
    const Vec3 way =
        plan.to_world({std::cos(2 * pi * side / sides), std::sin(2 * pi * side / sides), 0});
    radius = std::max(radius, subject.support_distance(way) - dot(way, center));
  }
  const auto support_distance = [=](Vec3 way) {
    const Vec3 local = plan.to_local(way);
    return dot(way, center) + radius * std::hypot(local.x, local.y) +
           height.half * std::abs(local.z);
  };
  return {subject.bounds, support_distance, subject.up, subject.is_model};
}

Basis floor_plan(Vec3 up) {
  const Affine frame = look_at(up, {}, up == Vec3{0, 1, 0} ? Vec3{0, 0, -1} : Vec3{0, 1, 0});
  return {frame.x, frame.y, frame.z};
}

scene::View frame_whole(scene::Camera camera, const Subject& subject, Vec3 up,
                        std::optional<Vec3> side) {
  const Basis plan = floor_plan(up);
  const auto extent = [&](Vec3 axis) { return between_planes(subject, axis, -axis); };
  const auto [x, y, z] = std::array{extent(plan.x), extent(plan.y), extent(plan.z)};
  const Vec3 center = plan.to_world({x.middle, y.middle, z.middle});
  const Vec3 from = side.value_or(telling_side(max(Vec3{}, {x.half, y.half, z.half})));
  // From straight above the back is at the top, and from below the front is.
  const bool is_vertical = from.x == 0 && from.y == 0;
  Affine frame = look_at(plan.to_world(from), {}, is_vertical ? from.z * plan.y : up);

  const double aspect = 1.0 * camera.size.width / camera.size.height;
  const double radius = std::max(length({x.half, y.half, z.half}), 1e-9 * length(center) + 1e-12);
  if (camera.orthographic_height) {
    const Extent across = extent(frame.x);
    const Extent upward = extent(frame.y);
    const double height =
        2 * std::max({upward.half, across.half / aspect, 1e-3 * radius}) / filled_share;
    camera.orthographic_height = height;
    // So far off that no ray starts under the floor.
    frame.origin =
        frame.vector({across.middle, upward.middle, dot(center, frame.z) + radius + 3 * height});
  } else {
    // Each pair of the frustum's sides, pressed against the subject, meets in a line.
    const auto wedge = [&](Vec3 axis, double slope) {
      return between_planes(subject, axis + slope * frame.z, slope * frame.z - axis);
    };
    const double slope = filled_share * std::tan(camera.field_of_view / 2);
    const Extent across = wedge(frame.x, aspect * slope);
    const Extent upward = wedge(frame.y, slope);
    const double back = std::max(
        {across.half / (aspect * slope), upward.half / slope, dot(center, frame.z) + 1.1 * radius});
    // A pair that has room to spare closes in, which centres the subject between them.
    const auto centred = [&](Vec3 axis, Extent loose, double loose_slope) {
      const double depth = back - dot(center, frame.z);
      return wedge(axis, loose_slope - (back * loose_slope - loose.half) / depth).middle;
    };
    frame.origin = frame.vector(
        {centred(frame.x, across, aspect * slope), centred(frame.y, upward, slope), back});
  }
  // The target is over or under the centre, so that a turn about it keeps the subject in place.
  const Vec3 level = frame.z - dot(frame.z, up) * up;
  const Vec3 way = length(level) > 0.5 ? level : frame.z;
  camera.target_distance = dot(frame.origin - center, way) / dot(frame.z, way);
  return {camera, frame};
}

}  // namespace lancer::studio
