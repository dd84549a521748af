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

/// The bytes in the first character of `text`, or 0 if that is not UTF-8.
size_t character_width(std::string_view text) {
  const auto byte = [&](size_t i) { return static_cast<unsigned char>(text[i]); };
  const auto width = static_cast<size_t>(std::countl_one(byte(0)));
  if (width == 0) return 1;
  if (byte(0) < 0xc2 || width > 4 || width > text.size()) return 0;
  for (size_t i = 1; i < width; ++i) {
    if (std::countl_one(byte(i)) != 1) return 0;
  }
  const unsigned start = 256U * byte(0) + byte(1);
  const bool is_overlong =
      (start >= 0xe080 && start < 0xe0a0) || (start >= 0xf080 && start < 0xf090);
  const bool is_surrogate = start >= 0xeda0 && start < 0xee00;
  return is_overlong || is_surrogate || start >= 0xf490 ? 0 : width;
}

/// Those that end a line or turn the direction of writing count too.
bool is_control(std::string_view character) {
  const auto is_among = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return character < " " || is_among("\x7f", "\xc2\x9f") ||
         is_among("\xe2\x80\xa8", "\xe2\x80\xae") || is_among("\xe2\x81\xa6", "\xe2\x81\xa9");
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
    const size_t width = character_width(text);
    if (width > 0 && !is_control(text.substr(0, width))) {
      safe += text.substr(0, width);
    } else {
      safe += text.front() == '\t' ? ' ' : '?';
    }
    text.remove_prefix(std::max<size_t>(width, 1));
  }
  return safe;
}

std::string as_utf8(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const size_t ascii =
        std::ranges::find_if(text, [](char c) { return static_cast<unsigned char>(c) > 127; }) -
        text.begin();
    result += text.substr(0, ascii);
    text.remove_prefix(ascii);
    if (text.empty()) break;
    const auto byte = static_cast<unsigned char>(text.front());
    const size_t width = character_width(text);
    if (width > 0) {
      result += text.substr(0, width);
    } else {
      result += {static_cast<char>(0xc0 + byte / 64), static_cast<char>(0x80 + byte % 64)};
    }
    text.remove_prefix(std::max<size_t>(width, 1));
  }
  return result;
}

std::string counted(uint64_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", count, singular)
                        : fmt::format("{} {}", count, plural);
}

}  // namespace lancer
