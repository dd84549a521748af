#include "base/references.h"

#include <map>
#include <unordered_map>
#include <vector>

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

/// The same for names that Windows takes as one, in UTF-8 or in Latin-1.
std::string folded(const fs::path& name) {
  std::string text = lower_case(as_utf8(name.string()));
  for (size_t i = 1; i < text.size(); ++i) {
    const auto last_byte = static_cast<unsigned char>(text[i]);
    const bool is_accented_capital = text[i - 1] == '\xc3' && last_byte < 0x9f;
    if (is_accented_capital) text[i] = static_cast<char>(last_byte + 0x20);
  }
  return text;
}

using NamesByFolded = std::unordered_multimap<std::string, std::string>;

/// A scene may name thousands of files in one folder, so its listing is kept until it changes.
const NamesByFolded& names_in(const fs::path& folder) {
  struct Listing {
    fs::file_time_type changed, taken;
    NamesByFolded names;
  };
  thread_local std::map<fs::path, Listing> listings;
  // A folder's time does not show a second change within one tick of the system's clock.
  constexpr std::chrono::milliseconds tick{20};
  std::error_code ignored;
  const fs::file_time_type changed = fs::last_write_time(folder, ignored);
  const auto [entry, is_new] = listings.try_emplace(fs::absolute(folder));
  Listing& listing = entry->second;
  const bool was_settled = listing.taken - tick > changed || listing.taken + tick < changed;
  if (!is_new && listing.changed == changed && was_settled) return listing.names;
  listing = {changed, fs::file_time_type::clock::now(), {}};
  for (const auto& file : fs::directory_iterator(folder, ignored))
    listing.names.emplace(folded(file.path().filename()), file.path().filename());
  return listing.names;
}

std::optional<fs::path> find_ignoring_case(fs::path found, const fs::path& name) {
  std::error_code ignored;
  for (const fs::path& step : name) {
    if (fs::exists(found / step, ignored)) {
      found /= step;
      continue;
    }
    const auto [first, last] = names_in(found.empty() ? "." : found).equal_range(folded(step));
    if (std::distance(first, last) != 1) return std::nullopt;
    found /= first->second;
  }
  return found;
}

/// A folder, and a name in it.
using Place = std::pair<fs::path, fs::path>;

std::vector<Place> places_to_look(std::string name, const fs::path& referrer) {
  constexpr size_t longest_end = 16;
  std::ranges::replace(name, '\\', '/');
  std::vector<Place> places{{referrer.parent_path(), name}, {{}, name}};
  if (!name.starts_with('/') && name.find(':') != 1) return places;
  // Exporters often write where a file was on their own machine, and put it beside the scene.
  for (size_t slash = name.rfind('/'); slash < name.size() - 1 && places.size() < 2 + longest_end;
       slash = slash == 0 ? std::string::npos : name.rfind('/', slash - 1)) {
    if (name[slash + 1] != '/')
      places.emplace(places.begin() + 2, referrer.parent_path(), name.substr(slash + 1));
  }
  return places;
}

bool can_be_a_name(std::string_view name) {
  return !name.empty() && name.find('\0') == std::string_view::npos;
}

std::optional<fs::path> first_found(const std::vector<Place>& places) {
  for (const auto& [folder, name] : places) {
    if (auto found = find_ignoring_case(folder, name)) return found;
  }
  return std::nullopt;
}

}  // namespace

fs::path find_referenced_file(std::string_view name, const fs::path& referrer) {
  if (!can_be_a_name(name))
    throw Error(fmt::format("'{}' cannot be the name of a file", printable(name)));
  const std::vector<Place> places = places_to_look(std::string(name), referrer);
  if (const auto found = first_found(places)) return *found;
  std::vector<std::string> tried;
  for (const auto& [folder, end] : {places[0], places[1], places.back()}) {
    const std::string place = fs::absolute(folder / end).lexically_normal().string();
    if (tried.empty() || tried.back() != place) tried.push_back(place);
  }
  throw Error(fmt::format("cannot find '{}'; looked for {}", name, fmt::join(tried, " and ")));
}

std::optional<fs::path> try_referenced_file(std::string_view name, const fs::path& referrer) {
  if (!can_be_a_name(name)) return std::nullopt;
  const auto found = first_found(places_to_look(std::string(name), referrer));
  std::error_code ignored;
  return found && fs::is_regular_file(*found, ignored) ? found : std::nullopt;
}

std::string reference_to(const fs::path& file, const fs::path& referrer) {
  const fs::path folder =
      fs::proximate(fs::absolute(file).parent_path(), fs::absolute(referrer).parent_path());
  return (folder / file.filename()).lexically_normal().generic_string();
}

}  // namespace lancer
