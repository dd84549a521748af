#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "formats/scn/xml_stream.h"
#include "math/color.h"
#include "math/vector.h"

namespace lancer::scn {

/// The values that an attribute may take, and the words for them in an error.
struct Range {
  double low, high;
  std::string_view wording;
};

inline constexpr double above_zero = 1 / limits::magnitude;
inline constexpr Range any_number{-limits::magnitude, limits::magnitude, "between -1e15 and 1e15"};
inline constexpr Range not_negative{0, limits::magnitude, "between 0 and 1e15"};
inline constexpr Range positive{above_zero, limits::magnitude, "above 0 and at most 1e15"};

template <class T>
struct Choice {
  std::string_view word;
  T value;
};

template <class T, size_t count>
std::string_view word_for(const std::array<Choice<T>, count>& choices, T value) {
  return std::ranges::find(choices, value, &Choice<T>::value)->word;
}

/// An XML element being read. Names match in any letter case. A value that cannot be read is
/// reported and treated as absent. The element remembers the names that it was asked for, so that
/// it can warn of all others and suggest the nearest.
class Element {
 public:
  Element(pugi::xml_node node, const XmlWindow& window) : node_(node), window_(window) {}

  std::string_view tag() const { return node_.name(); }
  SourceOffset offset() const { return window_.offset_of(node_.name()) - 1; }

  std::optional<std::string_view> text(std::string_view name);
  /// Reports an error if the attribute is absent or blank.
  std::optional<std::string_view> required_text(std::string_view name);
  std::optional<double> number(std::string_view name, const Range& range = any_number);
  std::optional<int> integer(std::string_view name, int low, int high);
  /// In radians, from radians or from degrees that end in "deg".
  std::optional<double> angle(std::string_view name, const Range& range = any_number);
  std::optional<bool> flag(std::string_view name);

  template <class T, size_t count>
  std::optional<T> choice(std::string_view name, const std::array<Choice<T>, count>& choices) {
    std::array<std::string_view, count> words;
    std::ranges::transform(choices, words.begin(), &Choice<T>::word);
    const std::optional<size_t> index = index_of_word(name, words);
    return index ? std::optional(choices[*index].value) : std::nullopt;
  }

  /// From `x y z`.
  Vec3 vector(double missing = 0);
  /// From `x y z`, which must not all be 0.
  Vec3 direction();
  /// From `red green blue`.
  Rgb color(const Range& range = any_number);

  /// Calls `read(Element&)` on each child of this name.
  template <class Read>
  void children(std::string_view name, Read read) {
    child_names_.add(name);
    if (!may_have_child(name)) return;
    for (auto node = node_.first_child(); !node.empty(); node = node.next_sibling()) {
      if (!has_name(node.name(), name)) continue;
      Element element(node, window_);
      read(element);
      element.finish();
    }
  }

  /// The same, for a child that should stand once. Returns whether there was one.
  template <class Read>
  bool child(std::string_view name, Read read) {
    bool found = false;
    children(name, [&](Element& element) {
      if (std::exchange(found, true)) element.warn_repeated();
      read(element);
    });
    return found;
  }

  bool has_child(std::string_view name) const {
    return !node_.find_child([&](pugi::xml_node node) { return has_name(node.name(), name); })
                .empty();
  }

  void error(std::string message) const;
  /// Points at the value of an attribute.
  void error(std::string_view attribute, std::string message) const;
  void warn_once(const std::string& topic, std::string message) const;
  void warn_repeated() const;
  void warn_unknown(std::span<const std::string_view> known) const;

  /// Warn of what has not been asked for.
  void finish_attributes();
  void finish();

 private:
  class Names {
   public:
    void add(std::string_view name) { names_.at(count_++) = name; }
    std::span<const std::string_view> all() const { return {names_.data(), count_}; }
    bool contains(const char* name) const;

   private:
    std::array<std::string_view, 20> names_;
    size_t count_ = 0;
  };

  /// Saves measuring `actual`, since most names differ in their first letter.
  static bool has_name(const char* actual, std::string_view wanted) {
    for (const char letter : wanted) {
      if (lower_case(*actual++) != lower_case(letter)) return false;
    }
    return *actual == '\0';
  }

  /// Most children that are asked for are absent, and their first letter usually tells.
  bool may_have_child(std::string_view name);

  std::optional<size_t> index_of_word(std::string_view name,
                                      std::span<const std::string_view> words);
  void reject(std::string_view name, std::string_view value, std::string_view requirement) const;

  pugi::xml_node node_;
  const XmlWindow& window_;
  Names attribute_names_, child_names_;
  std::optional<uint32_t> child_initials_;
};

}  // namespace lancer::scn
