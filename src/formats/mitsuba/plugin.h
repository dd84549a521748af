#pragma once

#include <initializer_list>

#include "formats/mitsuba/colors.h"
#include "math/affine.h"

namespace lancer::mitsuba {

/// An element that has a `type`, and its properties. Asking for a property marks it as used, and
/// stops with an error if it is of the wrong kind.
class Plugin {
 public:
  explicit Plugin(const Element& element) : element_(element), type_(element.required("type")) {}

  const Element& element() const { return element_; }
  std::string_view type() const { return type_; }
  bool is_legacy() const { return element_.is_legacy; }

  /// Null if it is absent. A reference gives what it names.
  const Element* find(std::string_view name) const;
  /// The plugins with this tag that it holds or refers to, whatever their names.
  std::vector<const Element*> nested(std::string_view tag) const;
  /// Null if there is none, and an error if there are several.
  const Element* only(std::string_view tag) const;

  double number(std::string_view name, double otherwise) const;
  /// A number that is not negative.
  double size(std::string_view name, double otherwise) const;
  int integer(std::string_view name, int otherwise) const;
  bool flag(std::string_view name, bool otherwise) const;
  std::string_view text(std::string_view name, std::string_view otherwise) const;
  /// Those in a string.
  std::vector<double> numbers(std::string_view name) const;
  Vec3 vector(std::string_view name, Vec3 otherwise) const;
  Rgb color(std::string_view name, Rgb otherwise, ColorUse use = ColorUse::reflectance) const;
  Affine transform(std::string_view name) const;
  /// It can be inverted.
  Affine to_world() const;
  /// The property "filename", which must be there.
  const Element& filename() const;

  /// Stops with the error that the property must be `wanted`.
  [[noreturn]] void reject(std::string_view name, std::string_view wanted) const;
  void approximate(std::string_view by) const;
  void leave_out() const;
  /// For properties that do not change the picture, or that a warning has covered.
  void ignore(std::initializer_list<std::string_view> names) const;
  void ignore_rest() const;
  /// Warns of each property that nothing has asked for.
  void finish() const;

 private:
  const Element* find(std::string_view name, std::initializer_list<std::string_view> tags) const;

  const Element& element_;
  std::string_view type_;
};

}  // namespace lancer::mitsuba
