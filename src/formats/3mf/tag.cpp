#include "formats/3mf/tag.h"

#include <cmath>

#include <fmt/format.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::three_mf {
namespace {

std::optional<double> sound_number(std::string_view text) {
  const std::optional<double> value = parse_number(text);
  return value && std::abs(*value) <= limits::magnitude ? value : std::nullopt;
}

bool is_index(double value) { return value >= 0 && value < 0x1p31 && value == std::floor(value); }

}  // namespace

size_t Tag::attribute_count() const {
  size_t count = 0;
  while (tag_.attributes[2 * count] != nullptr) ++count;
  return count;
}

std::string_view Tag::text(std::string_view name) const {
  for (const char* const* pair = tag_.attributes; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return trim(pair[1]);
  }
  return {};
}

std::string_view Tag::exact_text(std::string_view name) const {
  for (const char* const* pair = tag_.attributes; *pair != nullptr; pair += 2) {
    if (pair[0] == name) return trim(pair[1]);
  }
  return {};
}

void Tag::reject(std::string_view name, std::string_view requirement) const {
  throw Error(fmt::format("'{}' of this {} must be {}, not \"{:.40}\"", name, name_, requirement,
                          text(name)));
}

double Tag::number(std::string_view name, std::optional<double> otherwise) const {
  const std::string_view given = text(name);
  const std::optional<double> value = given.empty() ? otherwise : sound_number(given);
  if (!value) reject(name, "a number between -1e15 and 1e15");
  return *value;
}

uint32_t Tag::index(std::string_view name, std::optional<uint32_t> otherwise) const {
  const std::string_view given = text(name);
  if (given.empty() && otherwise) return *otherwise;
  const double value = parse_number(given).value_or(-1);
  if (!is_index(value)) reject(name, "a whole number, 0 or more");
  return static_cast<uint32_t>(value);
}

std::vector<double> Tag::numbers(std::string_view name) const {
  std::vector<double> values;
  for (const std::string_view word : split_words(text(name))) {
    const std::optional<double> value = sound_number(word);
    if (!value) reject(name, "numbers between -1e15 and 1e15");
    values.push_back(*value);
  }
  return values;
}

std::vector<uint32_t> Tag::indices(std::string_view name) const {
  const std::vector<double> values = numbers(name);
  if (!std::ranges::all_of(values, is_index)) reject(name, "whole numbers, 0 or more");
  return {values.begin(), values.end()};
}

}  // namespace lancer::three_mf
