#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "math/color.h"

namespace lancer::scn {

/// An XML element being written or changed. Names match in any letter case, and whatever is not
/// named stays as it was.
class ElementWriter {
 public:
  explicit ElementWriter(pugi::xml_node node) : node_(node) {}

  pugi::xml_node node() const { return node_; }

  /// The last child of this name, which is the one that counts. It may be empty.
  pugi::xml_node find(std::string_view name) const;
  /// The same, added if there is none.
  ElementWriter child(std::string_view name) const;
  /// A new last child, on a line of its own if its siblings are.
  ElementWriter add(std::string_view name) const;
  void remove(std::string_view name) const;
  void remove(pugi::xml_node child) const;

  pugi::xml_attribute attribute(std::string_view name) const;
  void unset(std::string_view name) const;
  void set_text(std::string_view name, const std::string& text) const;

  /// Numbers get the fewest digits that read back to the same value.
  template <class Value>
  void set(std::string_view name, const Value& value) const {
    set_text(name, fmt::format("{}", value));
  }
  template <class Vector>
  void set(const Vector& vector) const {
    set("x", vector.x);
    set("y", vector.y);
    set("z", vector.z);
  }
  void set(Rgb color) const;

 private:
  pugi::xml_node node_;
};

}  // namespace lancer::scn
