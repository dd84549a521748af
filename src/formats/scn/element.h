#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "formats/scn/xml_tree.h"
#include "formats/word_choice.h"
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

/// An XML element being read. Names match in any letter case. A value that cannot be read is
/// reported and treated as absent. The element remembers the names that it was asked for, so that
/// it can warn of all others and suggest the nearest.
class Element {
 public:
  explicit Element(const XmlTree& tree, uint32_t node = 0) : tree_(tree), node_(node) {}

  std::string_view tag() const { return tree_[tree_[node_].name]; }
  SourceOffset offset() const { return tree_[node_].offset; }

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
  /// The same, but `otherwise` if it has none of the three.
  Rgb color_or(Rgb otherwise, const Range& range);

  /// Calls `read(Element&)` on each child of this name.
  template <class Read>
  void children(std::string_view name, Read read) {
    child_names_.add(name);
    for (uint32_t node = next_child(node_ + 1, name); node < tree_[node_].end;
         node = next_child(tree_[node].end, name)) {
      Element element(tree_, node);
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
    return next_child(node_ + 1, name) < tree_[node_].end;
  }

  bool has_attribute(std::string_view name) const;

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
    bool contains(std::string_view name) const;

   private:
    std::array<std::string_view, 24> names_;
    size_t count_ = 0;
  };

  /// The first child of this name from `node` on, or the element's end.
  uint32_t next_child(uint32_t node, std::string_view name) const {
    while (node < tree_[node_].end && !equal_ignoring_case(tree_[tree_[node].name], name))
      node = tree_[node].end;
    return node;
  }

  std::optional<size_t> index_of_word(std::string_view name,
                                      std::span<const std::string_view> words);
  void reject(std::string_view name, std::string_view value, std::string_view requirement) const;

  const XmlTree& tree_;
  uint32_t node_;
  Names attribute_names_, child_names_;
};

}  // namespace lancer::scn
