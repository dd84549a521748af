#include "formats/scn/placement.h"

#include "math/placement.h"

namespace lancer::scn {
namespace {

Affine read_orientation(Element& orientation) {
  const auto part = [&](std::string_view name) { return orientation.number(name).value_or(0); };
  const Vec3 axis_part{part("q0"), part("q1"), part("q2")};
  const double scalar_part = part("q3");
  if (length(axis_part) + std::abs(scalar_part) > above_zero) {
    return quaternion_rotation(axis_part, scalar_part);
  }
  orientation.error("this quaternion is zero; q3=\"1\" is the one that does not turn");
  return {};
}

/// A turn of 0 needs no axis.
std::pair<Vec3, double> read_axis_and_angle(Element& turn) {
  const double angle = turn.angle("angle").value_or(0);
  return {angle == 0 ? turn.vector() : turn.direction(), angle};
}

Vec3 read_scale(Element& scale) {
  const Vec3 factors = scale.vector(1);
  if (min_component(abs(factors)) > 0) return factors;
  scale.error("a scale of 0 flattens the object to nothing; leave an axis out to keep its size");
  return splat(1);
}

}  // namespace

Affine read_frame(Element& frame) {
  Placement placement;
  Affine& turn = placement.turn;
  frame.child("position", [&](Element& element) { placement.position = element.vector(); });
  const bool oriented =
      frame.child("orientation", [&](Element& element) { turn = read_orientation(element); });
  frame.child("rotation", [&](Element& element) {
    if (oriented)
      element.error(
          "a Frame takes an orientation or a rotation, not both; nest a Node for the second");
    const auto [axis, angle] = read_axis_and_angle(element);
    turn = angle == 0 ? Affine{} : rotation(axis, angle);
  });
  frame.child("scale", [&](Element& element) { placement.scale = read_scale(element); });
  frame.child("shear", [&](Element& element) {
    placement.shear = {element.number("xy").value_or(0), element.number("xz").value_or(0),
                       element.number("yz").value_or(0)};
  });
  return placement.map();
}

scene::KeyFrame read_key_frame(Element& key) {
  scene::KeyFrame result{.time = key.number("time", not_negative).value_or(0)};
  key.child("TranslationKeyFrame", [&](Element& element) { result.offset = element.vector(); });
  key.child("RotationKeyFrame", [&](Element& element) {
    std::tie(result.axis, result.angle) = read_axis_and_angle(element);
  });
  return result;
}

}  // namespace lancer::scn
