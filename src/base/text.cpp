#include "base/text.h"

#include <bit>
#include <numeric>
#include <vector>

#include <fmt/format.h>

namespace lancer {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (lower_case(letter) == lower_case(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

/// The bytes in the first character of `text`, or 0 if it is a control or is malformed.
size_t printable_width(std::string_view text) {
  const auto byte = [&](size_t i) { return static_cast<unsigned char>(text[i]); };
  const auto width = static_cast<size_t>(std::countl_one(byte(0)));
  if (width == 0) return byte(0) >= ' ' && byte(0) != 0x7f ? 1 : 0;
  if (byte(0) < 0xc2 || width > 4 || width > text.size()) return 0;
  for (size_t i = 1; i < width; ++i) {
    if (std::countl_one(byte(i)) != 1) return 0;
  }
  const bool c1_control = byte(0) == 0xc2 && byte(1) < 0xa0;
  return c1_control ? 0 : width;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr size_t compared = 64;  // Keeps a huge name from costing quadratic time.
  const auto nearest = std::ranges::min_element(candidates, {}, [&](std::string_view candidate) {
    return edit_distance(word.substr(0, compared), candidate.substr(0, compared));
  });
  return nearest == candidates.end() ? std::string_view{} : *nearest;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const size_t width = printable_width(text);
    if (width > 0) {
      safe += text.substr(0, width);
    } else {
      safe += text.front() == '\t' ? ' ' : '?';
    }
    text.remove_prefix(std::max<size_t>(width, 1));
  }
  return safe;
}

std::string counted(uint64_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", count, singular)
                        : fmt::format("{} {}", count, plural);
}

}  // namespace lancer
