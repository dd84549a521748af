#include "formats/mitsuba/parameters.h"

#include <fmt/format.h>

#include "base/text.h"

namespace lancer::mitsuba {
namespace {

/// Defaults that each repeat the one before would otherwise double without end.
constexpr size_t max_value_bytes = 65'536;
constexpr size_t max_name_bytes = 256;

std::string_view leading_name(std::string_view text) {
  const auto is_in_name = [](char c) {
    return c == '_' || (c >= '0' && c <= '9') || (lower_case(c) >= 'a' && lower_case(c) <= 'z');
  };
  text = text.substr(0, max_name_bytes);
  return {text.begin(), std::ranges::find_if_not(text, is_in_name)};
}

}  // namespace

Parameters::Parameters(std::span<const std::string> definitions) {
  for (const std::string& definition : definitions) {
    const size_t sign = definition.find('=');
    if (sign == std::string::npos || sign == 0)
      throw Error(fmt::format("-D needs NAME=VALUE, not '{}'", definition));
    values_[definition.substr(0, sign)] = definition.substr(sign + 1);
    unused_.insert(definition.substr(0, sign));
  }
}

void Parameters::add_default(const Element& element) {
  values_.emplace(element.required("name"), element.required("value"));
}

std::string Parameters::substitute(std::string_view text, const Element& at) {
  std::string result;
  for (size_t sign = text.find('$'); sign != std::string_view::npos; sign = text.find('$')) {
    result += text.substr(0, sign);
    const bool is_escaped = text.substr(0, sign).ends_with('\\');
    text.remove_prefix(sign + 1);
    if (is_escaped) {
      result.back() = '$';
      continue;
    }
    // The longest name that has a value is meant, so that "$part_2.obj" may use `part`.
    std::string_view name = leading_name(text);
    while (!name.empty() && !values_.contains(name)) name.remove_suffix(1);
    if (name.empty()) {
      at.fail(fmt::format("${0:.60} has no value; add a <default> above, or give -D {0:.60}=VALUE",
                          leading_name(text)));
    }
    const auto& [key, value] = *values_.find(name);
    unused_.erase(key);
    result += value;
    text.remove_prefix(name.size());
    if (result.size() > max_value_bytes)
      at.fail(fmt::format("parameters make this value over {} bytes long", max_value_bytes));
  }
  return result += text;
}

void Parameters::warn_of_unused(const Element& at) const {
  for (const std::string& name : unused_)
    at.warn(fmt::format("-D {0} changes nothing, since this scene has no ${0}", name));
}

}  // namespace lancer::mitsuba
