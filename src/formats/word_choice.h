#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace lancer {

/// A value, and the word for it in a file or an option.
template <class T>
struct Choice {
  std::string_view word;
  T value;
};

/// `value` must be among them.
template <class T, size_t count>
constexpr std::string_view word_for(const std::array<Choice<T>, count>& choices, const T& value) {
  return std::ranges::find(choices, value, &Choice<T>::value)->word;
}

template <class T, size_t count>
constexpr std::optional<T> value_for(const std::array<Choice<T>, count>& choices,
                                     std::string_view word) {
  const auto* found = std::ranges::find(choices, word, &Choice<T>::word);
  return found == choices.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace lancer
