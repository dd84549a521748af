#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostics.h"
#include "math/affine.h"

namespace lancer::openscad {

/// `undef`, a truth value, a number, a string or a list.
struct Value {
  std::variant<std::monostate, bool, double, std::string, std::vector<Value>> content;

  /// Not a number, if it is neither a number nor a truth value.
  double number() const;
  /// Empty, if it is no list.
  std::span<const Value> items() const;
};

struct Argument {
  std::string_view name;  ///< Empty for the matrix of `multmatrix` and the colour of `color`.
  Value value;
};

enum class Kind : uint8_t {
  group,
  color,
  multmatrix,
  resize,
  difference,
  intersection,
  hull,
  minkowski,
  offset,
  fill,
  projection,
  linear_extrude,
  rotate_extrude,
  roof,
  cube,
  sphere,
  cylinder,
  polyhedron,
  surface,
  square,
  circle,
  polygon,
  text,
  import,
};

/// These stand for the union of their children, perhaps moved or painted.
constexpr bool is_union(Kind kind) { return kind <= Kind::resize; }
/// These cut their first child with the others.
constexpr bool is_cut(Kind kind) { return kind == Kind::difference || kind == Kind::intersection; }
constexpr bool is_leaf(Kind kind) { return kind >= Kind::cube; }

enum class Dimension : uint8_t { none, flat, solid };

/// A statement of a `.csg` file.
struct Node {
  Kind kind = Kind::group;
  std::string_view name = "union";
  std::vector<Argument> arguments;
  std::vector<Node*> children;
  std::string_view head;  ///< Its text, up to the closing parenthesis.
  SourceOffset source = 0;

  // What `analyze` finds.
  Dimension dimension = Dimension::none;
  uint32_t twin = 0;            ///< The same number for all subtrees that are written alike.
  uint32_t height = 0;          ///< The levels below it.
  uint32_t circles = 0;         ///< The round circles that it joins or cuts, as they are.
  double arc_radius = 0;        ///< The most that its circles and offsets can have.
  bool has_curve = false;       ///< Something in it is meant to be round.
  bool is_compass_work = true;  ///< It is only booleans of squares and of round circles.

  /// `undef` if it is absent.
  const Value& operator[](std::string_view argument) const;
  bool has(std::string_view argument) const;
  /// Whether it has both, in this order. That is all that tells some versions of OpenSCAD apart.
  bool precedes(std::string_view first, std::string_view second) const;

  // An absent argument gives `otherwise`, and one of the wrong type throws `Fault`. Numbers may be
  // infinite or not a number, as OpenSCAD prints them.
  double number(std::string_view argument, double otherwise) const;
  bool flag(std::string_view argument) const { return number(argument, 0) != 0; }
  std::string string(std::string_view argument) const;
  /// Of its `file`, in lower case.
  std::string file_extension() const;
  /// One number stands for all three.
  Vec3 vector(std::string_view argument, Vec3 otherwise) const;
};

/// The matrix of a `multmatrix`. On flat children, it ignores z.
Affine matrix_of(const Node& node);

bool is_finite(const Affine& frame);

}  // namespace lancer::openscad
