#include "formats/mitsuba/values.h"

#include <fmt/format.h>

#include "formats/text.h"

namespace lancer::mitsuba {
namespace {

Vec3 triple(const Element& element, std::string_view key) {
  const std::vector<double> numbers = numbers_in(element.required(key), element);
  if (numbers.size() == 1) return splat(numbers[0]);
  if (numbers.size() != 3) element.fail(fmt::format("'{}' needs three numbers", key));
  return {numbers[0], numbers[1], numbers[2]};
}

Affine matrix_of(const Element& element) {
  const std::vector<double> m = numbers_in(element.required("value"), element);
  if (m.size() == 9) return {{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}, {}};
  if (m.size() != 16) element.fail("a matrix needs 16 numbers, or 9");
  if (m[15] == 0) element.fail("the last number of a matrix cannot be 0");
  if (max_magnitude(Vec3{m[12], m[13], m[14]}) > 1e-6)
    element.warn("the perspective part of a matrix is left out");
  const auto column = [&](size_t i) { return Vec3{m[i], m[i + 4], m[i + 8]} / m[15]; };
  return {column(0), column(1), column(2), column(3)};
}

/// Its +Z points at the target, and its +X to the left.
Affine look_at_of(const Element& element) {
  const Vec3 origin = triple(element, "origin");
  const Vec3 target = triple(element, "target");
  if (length(target - origin) == 0) element.fail("'origin' and 'target' are the same point");
  const Vec3 up = element.attribute("up") ? triple(element, "up") : Vec3{};
  return look_at(origin, target, normalize_or(up, {0, 1, 0})) * scaling({-1, 1, -1});
}

Affine step_of(const Element& step) {
  if (step.tag == "translate") return translation(vector_of(step));
  if (step.tag == "scale") return scaling(vector_of(step, 1));
  if (step.tag == "matrix") return matrix_of(step);
  if (step.tag == "lookat") return look_at_of(step);
  if (step.tag != "rotate")
    step.fail("a transform holds only translate, rotate, scale, matrix and lookat");
  const Vec3 axis = vector_of(step);
  const double angle = radians(number_in(step.required("angle"), step));
  if (angle == 0) return {};
  if (length(axis) == 0) step.fail("this rotation has no axis");
  return rotation(axis, angle);
}

}  // namespace

double number_in(std::string_view text, const Element& at) {
  const std::optional<double> number = parse_number(text);
  if (!number || std::abs(*number) > limits::magnitude) {
    at.fail(fmt::format("expected a finite number of at most {:g}, not \"{:.40}\"",
                        limits::magnitude, text));
  }
  return *number;
}

std::vector<double> numbers_in(std::string_view text, const Element& at,
                               std::string_view separators) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [&](char c) { return c == ',' || separators.find(c) != std::string_view::npos; },
      ' ');
  std::vector<double> numbers;
  for (const std::string_view word : split_words(spaced)) numbers.push_back(number_in(word, at));
  return numbers;
}

Vec3 vector_of(const Element& element, double otherwise) {
  if (element.attribute("value")) return triple(element, "value");
  const auto coordinate = [&](std::string_view key) {
    const std::optional<std::string_view> text = element.attribute(key);
    return text ? number_in(*text, element) : otherwise;
  };
  return {coordinate("x"), coordinate("y"), coordinate("z")};
}

Affine transform_of(const Element& element) {
  const bool is_animated = element.tag == "animation" && !element.children.empty();
  if (is_animated) element.warn("motion blur is left out");
  Affine result;
  for (const Element* step : (is_animated ? *element.children[0] : element).children)
    result = step_of(*step) * result;
  return result;
}

}  // namespace lancer::mitsuba
