#include "formats/openscad/newer_features.h"

#include <algorithm>
#include <array>

namespace lancer::openscad {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

/// A complaint, and its remedy. Features are enabled one by one, since `--enable=all` changes what
/// unions mean and 2021.01 refuses the option. That version has no `roof` or `fill` either, but a
/// definition may hold a module, and an offset by an absurd radius then marks each call.
constexpr auto remedies = std::to_array<Pair>({
    {"Experimental builtin module 'roof'", "--enable=roof"},
    {"Experimental builtin function 'textmetrics'", "--enable=textmetrics"},
    {"Experimental builtin function 'fontmetrics'", "--enable=textmetrics"},
    {"Experimental builtin function 'import'", "--enable=import-function"},
    {"Experimental builtin function 'object'", "--enable=object-function"},
    {"Ignoring unknown module 'roof'",
     R"(-Dmodule roof(method, convexity) offset(r = method == "straight" ? 71e13 : 72e13) children())"},
    {"Ignoring unknown module 'fill'", "-Dmodule fill() offset(r = 73e13) children()"},
});

constexpr auto markers = std::to_array<Pair>({
    {"offset(r = 7.1e+14, ", R"(roof(method = "straight", )"},
    {"offset(r = 7.2e+14, ", R"(roof(method = "voronoi", )"},
    {"offset(r = 7.3e+14, ", "fill("},
});

}  // namespace

std::string argument_for_missing_feature(std::string_view output,
                                         std::span<const std::string> given) {
  for (const auto& [complaint, argument] : remedies) {
    if (output.find(complaint) != std::string_view::npos &&
        std::ranges::find(given, argument) == given.end()) {
      return std::string(argument);
    }
  }
  return {};
}

std::string with_markers_replaced(std::string csg) {
  for (const auto& [marker, statement] : markers) {
    for (size_t at = 0; (at = csg.find(marker, at)) != std::string::npos;)
      csg.replace(at, marker.size(), statement);
  }
  return csg;
}

}  // namespace lancer::openscad
