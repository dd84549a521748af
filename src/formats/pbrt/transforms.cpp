#include "formats/pbrt/transforms.h"

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

/// The numbers of a statement that must have so many.
class Arguments {
 public:
  Arguments(const Statement& statement, size_t count) : statement_(statement) {
    if (statement.numbers.size() != count)
      fail(fmt::format("{} needs {} numbers", statement.keyword.text, count));
  }

  double operator[](size_t i) const { return statement_.numbers[i]; }
  Vec3 triple(size_t first) const {
    return {(*this)[first], (*this)[first + 1], (*this)[first + 2]};
  }
  [[noreturn]] void fail(std::string message) const {
    statement_.parameters.tokens().fail(statement_.keyword, std::move(message));
  }

 private:
  const Statement& statement_;
};

Affine read_matrix(const Statement& statement) {
  const Arguments m(statement, 16);
  if (m[15] == 0) m.fail("the last number of a transform cannot be 0");
  if (Vec3{m[3], m[7], m[11]} != Vec3{}) {
    statement.parameters.tokens().warn(statement.keyword,
                                       "the perspective part of a transform is left out");
  }
  return {m.triple(0) / m[15], m.triple(4) / m[15], m.triple(8) / m[15], m.triple(12) / m[15]};
}

/// pbrt's camera looks along +Z with +X to the right, which makes its space left-handed.
Affine read_look_at(const Arguments& numbers) {
  if (numbers.triple(0) == numbers.triple(3) || length(numbers.triple(6)) == 0)
    numbers.fail("LookAt needs two different points, and an up that is not 0");
  return inverse(look_at(numbers.triple(0), numbers.triple(3), numbers.triple(6)) *
                 scaling({-1, 1, -1}));
}

Affine read_rotation(const Arguments& numbers) {
  if (length(numbers.triple(1)) == 0) numbers.fail("the axis of a rotation cannot be 0");
  return rotation(numbers.triple(1), radians(numbers[0]));
}

}  // namespace

bool read_transform(const Statement& statement, CoordinateSystems& named, Affine& current) {
  if (statement.is("Identity")) {
    current = {};
  } else if (statement.is("Translate")) {
    current = current * translation(Arguments(statement, 3).triple(0));
  } else if (statement.is("Scale")) {
    current = current * scaling(Arguments(statement, 3).triple(0));
  } else if (statement.is("Rotate")) {
    current = current * read_rotation({statement, 4});
  } else if (statement.is("LookAt")) {
    current = current * read_look_at({statement, 9});
  } else if (statement.is("Transform")) {
    current = read_matrix(statement);
  } else if (statement.is("ConcatTransform")) {
    current = current * read_matrix(statement);
  } else if (statement.is("CoordinateSystem")) {
    named.define(statement.names[0].text, current);
  } else if (statement.is("CoordSysTransform")) {
    const Token& name = statement.names[0];
    if (const Affine* found = named.find(name.text)) {
      current = *found;
    } else {
      statement.parameters.tokens().warn(
          name, fmt::format("no CoordinateSystem is named \"{:.60}\" here, so it is left out",
                            name.text));
    }
  } else {
    return false;
  }
  return true;
}

void require_invertible(const Affine& transform, const Tokens& tokens, const Token& at) {
  if (!std::isnormal(determinant(transform)))
    tokens.fail(at, "the transform here flattens everything; look above for a Scale of 0");
}

}  // namespace lancer::pbrt
