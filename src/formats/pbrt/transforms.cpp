#include "formats/pbrt/transforms.h"

namespace lancer::pbrt {
namespace {

Vec3 triple(const std::vector<double>& numbers, size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

Affine read_matrix(const Token& statement, Tokens& tokens) {
  const std::vector<double> m = tokens.take_numbers(16, statement);
  if (m[15] == 0) tokens.fail(statement, "the last number of a transform cannot be 0");
  if (Vec3{m[3], m[7], m[11]} != Vec3{})
    tokens.warn(statement, "the perspective part of a transform is left out");
  return {triple(m, 0) / m[15], triple(m, 4) / m[15], triple(m, 8) / m[15], triple(m, 12) / m[15]};
}

/// pbrt's camera looks along +Z with +X to the right, which makes its space left-handed.
Affine read_look_at(const Token& statement, Tokens& tokens) {
  const std::vector<double> numbers = tokens.take_numbers(9, statement);
  if (triple(numbers, 0) == triple(numbers, 3) || length(triple(numbers, 6)) == 0) {
    tokens.fail(statement, "LookAt needs two different points, and an up that is not 0");
  }
  return inverse(look_at(triple(numbers, 0), triple(numbers, 3), triple(numbers, 6)) *
                 scaling({-1, 1, -1}));
}

}  // namespace

bool read_transform(const Token& statement, Tokens& tokens, CoordinateSystems& named,
                    Affine& current) {
  const std::string_view name = statement.text;
  if (name == "Identity") {
    current = {};
  } else if (name == "Translate") {
    current = current * translation(triple(tokens.take_numbers(3, statement), 0));
  } else if (name == "Scale") {
    current = current * scaling(triple(tokens.take_numbers(3, statement), 0));
  } else if (name == "Rotate") {
    const std::vector<double> numbers = tokens.take_numbers(4, statement);
    if (length(triple(numbers, 1)) == 0)
      tokens.fail(statement, "the axis of a rotation cannot be 0");
    current = current * rotation(triple(numbers, 1), radians(numbers[0]));
  } else if (name == "LookAt") {
    current = current * read_look_at(statement, tokens);
  } else if (name == "Transform" || name == "ConcatTransform") {
    current = (name == "Transform" ? Affine{} : current) * read_matrix(statement, tokens);
  } else if (name == "CoordinateSystem") {
    named[std::string(tokens.take_text("a name").text)] = current;
  } else if (name == "CoordSysTransform") {
    const Token system = tokens.take_text("a name");
    const auto found = named.find(system.text);
    if (found == named.end())
      tokens.fail(system, "no CoordinateSystem of this name comes before this");
    current = found->second;
  } else {
    return false;
  }
  return true;
}

}  // namespace lancer::pbrt
