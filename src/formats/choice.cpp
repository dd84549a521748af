#include "formats/choice.h"

#include <cmath>
#include <vector>

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer {

std::optional<size_t> choose(std::string_view kind, std::string_view wanted,
                             std::span<const std::string> names) {
  if (wanted.empty()) return std::nullopt;
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](const std::string& name) {
      return equal_ignoring_case(trim(name), trim(wanted));
    });
  }
  if (found != names.end()) return found - names.begin();
  const double number = parse_number(trim(wanted)).value_or(0);
  if (number >= 1 && number <= static_cast<double>(names.size()) && number == std::floor(number))
    return static_cast<size_t>(number) - 1;

  if (names.empty()) throw Error(fmt::format("it has no {0}s for --{0} to choose from", kind));
  std::vector<std::string> listed;
  for (const std::string& name : names.first(std::min<size_t>(names.size(), 50)))
    listed.push_back(fmt::format("{}{}", listed.size() + 1, name.empty() ? "" : " (" + name + ")"));
  throw Error(
      fmt::format("it has no {} '{}'; there are {}", kind, wanted, fmt::join(listed, ", ")));
}

}  // namespace lancer
