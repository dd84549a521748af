#pragma once

#include <span>

#include "formats/mitsuba/element.h"

namespace lancer::mitsuba {

/// What `$name` stands for in an attribute.
class Parameters {
 public:
  /// Each is NAME=VALUE, from the command line. Throws `Error` for one that is not.
  explicit Parameters(std::span<const std::string> definitions);

  /// For `<default>`, which yields to any earlier value.
  void add_default(const Element& element);
  std::string substitute(std::string_view text, const Element& at);
  /// A definition that nothing asks for is most likely misspelt.
  void warn_of_unused(const Element& at) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
  std::set<std::string> unused_;
};

}  // namespace lancer::mitsuba
