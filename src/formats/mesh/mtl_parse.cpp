#include "formats/mesh/lines.h"
#include "formats/mesh/mtl_entry.h"
#include "formats/text.h"
#include "image/color_space.h"

namespace lancer {
namespace {

template <class T, size_t count>
const T* find_named(const std::array<std::pair<std::string_view, T>, count>& table,
                    std::string_view name) {
  const auto found = std::ranges::find(table, name, &std::pair<std::string_view, T>::first);
  return found == table.end() ? nullptr : &found->second;
}

constexpr auto color_statements =
    std::to_array<std::pair<std::string_view, std::optional<Rgb> MtlEntry::*>>(
        {{"ka", &MtlEntry::ambient},
         {"kd", &MtlEntry::diffuse},
         {"ks", &MtlEntry::specular},
         {"ke", &MtlEntry::emission},
         {"tf", &MtlEntry::filter},
         {"kt", &MtlEntry::filter}});

constexpr auto number_statements =
    std::to_array<std::pair<std::string_view, std::optional<float> MtlEntry::*>>(
        {{"ns", &MtlEntry::exponent},
         {"ni", &MtlEntry::index},
         {"d", &MtlEntry::dissolve},
         {"tr", &MtlEntry::transparency},
         {"illum", &MtlEntry::illumination},
         {"pr", &MtlEntry::roughness},
         {"pm", &MtlEntry::metallic}});

/// Each may have "map_" before it, and those that are also colours or numbers must.
constexpr auto map_uses =
    std::to_array<std::pair<std::string_view, MtlMap::Use>>({{"kd", MtlMap::Use::color},
                                                             {"ke", MtlMap::Use::emission},
                                                             {"emissive", MtlMap::Use::emission},
                                                             {"d", MtlMap::Use::alpha},
                                                             {"opacity", MtlMap::Use::alpha},
                                                             {"bump", MtlMap::Use::bump},
                                                             {"norm", MtlMap::Use::normal},
                                                             {"normal", MtlMap::Use::normal},
                                                             {"kn", MtlMap::Use::normal},
                                                             {"disp", MtlMap::Use::displacement},
                                                             {"pr", MtlMap::Use::roughness},
                                                             {"pm", MtlMap::Use::metallic},
                                                             {"ns", MtlMap::Use::exponent},
                                                             {"refl", MtlMap::Use::reflection},
                                                             {"decal", MtlMap::Use::other}});

/// The options of a map, and the most words that each takes.
constexpr auto map_options = std::to_array<std::pair<std::string_view, int>>({{"-blendu", 1},
                                                                              {"-blendv", 1},
                                                                              {"-bm", 1},
                                                                              {"-boost", 1},
                                                                              {"-cc", 1},
                                                                              {"-clamp", 1},
                                                                              {"-colorspace", 1},
                                                                              {"-imfchan", 1},
                                                                              {"-mm", 2},
                                                                              {"-o", 3},
                                                                              {"-s", 3},
                                                                              {"-t", 3},
                                                                              {"-texres", 1},
                                                                              {"-type", 1}});

/// A '#' may be part of a file's name, so this is not `Lines::word`.
std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(word.size());
  return word;
}

void read_option(const std::string& option, int max_words, std::string_view& text, MtlMap& map) {
  const std::string first = lower_case(take_word(text));
  std::array<std::optional<double>, 3> values{parse_number(first)};
  for (int i = 1; i < max_words; ++i) {
    std::string_view after = text;
    values[i] = parse_number(take_word(after));
    if (!values[i]) break;
    text = after;
  }
  const auto value = [&](size_t i, double otherwise) {
    return static_cast<float>(
        std::clamp(values[i].value_or(otherwise), -limits::magnitude, limits::magnitude));
  };
  if (option == "-s") map.scale = {value(0, 1), value(1, 1)};
  if (option == "-o") map.offset = {value(0, 0), value(1, 0)};
  if (option == "-bm") map.bump_strength = value(0, 1);
  if (option == "-mm") std::tie(map.base, map.gain) = std::pair(value(0, 0), value(1, 1));
  if (option == "-clamp") map.is_clamped = first == "on" || first == "1";
  if (option == "-imfchan") map.channel = first[0];
}

/// Options belong before the name, but exporters also put them after it. It may hold spaces.
MtlMap read_map(std::string_view text, SourceOffset place) {
  MtlMap map{.place = place};
  const char* name_start = nullptr;
  for (std::string_view word = take_word(text); !word.empty() && word != "#";
       word = take_word(text)) {
    const std::string option = lower_case(word);
    if (const int* max_words = find_named(map_options, option)) {
      read_option(option, *max_words, text, map);
      continue;
    }
    if (name_start == nullptr) name_start = std::to_address(word.begin());
    map.file.assign(name_start, std::to_address(word.end()));
  }
  map.file = std::string(unquoted(map.file));
  return map;
}

/// Takes the next word if it is this one.
bool skip_word(Lines& lines, std::string_view wanted) {
  lines.has_word();
  if (lower_case(*lines.place()) != wanted[0]) return false;
  Lines ahead = lines;
  if (!equal_ignoring_case(ahead.word(), wanted)) return false;
  lines.word();
  return true;
}

std::optional<Rgb> read_color(Lines& lines, const Source& source, Diagnostics& diagnostics) {
  if (skip_word(lines, "spectral")) {
    diagnostics.warn_once("spectral", source, lines.offset(),
                          "spectral curves are left out; give red, green and blue");
    return std::nullopt;
  }
  const bool is_xyz = skip_word(lines, "xyz");
  const double first = lines.number().value_or(0);
  const auto next = [&] { return lines.has_word() ? lines.number().value_or(0) : first; };
  const Vec3 given{first, next(), next()};
  return max(black, to_rgb(is_xyz ? rec709_from_xyz(given) : given));
}

}  // namespace

std::vector<MtlEntry> parse_mtl(const std::filesystem::path& path, Diagnostics& diagnostics) {
  const auto source = std::make_shared<const Source>(read_text_file(path));
  std::vector<MtlEntry> entries;
  Lines lines(source->text);
  while (lines.next_line()) {
    const SourceOffset place = lines.offset();
    const std::string keyword = lower_case(lines.word());
    if (keyword == "newmtl") entries.push_back({std::string(lines.rest()), source});
    if (entries.empty() || !lines.has_word()) continue;
    MtlEntry& entry = entries.back();
    const bool says_map = keyword.starts_with("map_");
    // These seldom change the picture, so what is wrong in them does not stop it.
    Lines unheard = lines;
    Lines& values = keyword == "ka" || keyword == "tf" || keyword == "kt" || keyword == "illum"
                        ? unheard
                        : lines;
    if (const auto* color = find_named(color_statements, keyword)) {
      entry.*(*color) = read_color(values, *source, diagnostics);
    } else if (const auto* number = find_named(number_statements, keyword)) {
      skip_word(values, "-halo");
      entry.*(*number) = values.number();
    } else if (const auto* use = find_named(map_uses, keyword.substr(says_map ? 4 : 0));
               use != nullptr || says_map) {
      MtlMap map = read_map(lines.rest(), place);
      // Some exporters write every map, with "." for those that are not used.
      if (!map.file.empty() && map.file != ".")
        entry.maps.emplace(use == nullptr ? MtlMap::Use::other : *use, std::move(map));
    }
  }
  lines.report(*source, diagnostics);
  diagnostics.stop_on_errors(*source);
  return entries;
}

}  // namespace lancer
