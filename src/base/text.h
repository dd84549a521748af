#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace lancer {

/// ASCII only, whatever the locale.
constexpr char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string lower_case(std::string_view text);

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return lower_case(x) == lower_case(y); });
}

std::string_view trim(std::string_view text);

/// The candidate that is fewest typing mistakes from `word`; empty if there is no candidate.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

/// `text` with '?' for control characters and broken UTF-8, so that a file cannot drive a terminal.
std::string printable(std::string_view text);

/// `text` with each byte that is not part of a UTF-8 character taken as Latin-1.
std::string as_utf8(std::string_view text);

/// "1 sphere", "2 spheres".
std::string counted(uint64_t count, std::string_view singular, std::string_view plural = {});

}  // namespace lancer
