#include "image/exr_layers.h"

#include <map>
#include <optional>

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"

namespace lancer {
namespace {

constexpr int absent = ChannelLayout::absent;

/// The channels of one part whose names are alike up to the last dot.
struct ExrLayer {
  int part;
  std::string name;                     ///< With its part's, if there are several.
  std::map<std::string, int> channels;  ///< By the rest of their names, in lower case.

  int find(const std::string& channel, const std::string& synonym = {}) const {
    const auto found = channels.find(channels.contains(channel) ? channel : synonym);
    return found == channels.end() ? absent : found->second;
  }
};

std::vector<ExrLayer> layers_of(OIIO::ImageInput& input) {
  const bool has_parts = input.seek_subimage(1, 0);
  std::vector<ExrLayer> layers;
  for (int part = 0; input.seek_subimage(part, 0); ++part) {
    const OIIO::ImageSpec& spec = input.spec();
    if (spec.deep) continue;
    const std::string part_name = has_parts ? spec.get_string_attribute("oiio:subimagename") : "";
    std::map<std::string, std::map<std::string, int>> by_prefix;
    for (int index = 0; index < spec.nchannels; ++index) {
      const std::string& name = spec.channelnames[index];
      const size_t dot = name.rfind('.');
      const std::string prefix = dot == std::string::npos ? "" : name.substr(0, dot);
      by_prefix[prefix].emplace(lower_case(name.substr(dot + 1)), index);
    }
    for (auto& [prefix, channels] : by_prefix)
      layers.push_back({part, prefix.empty() ? part_name : prefix, std::move(channels)});
  }
  input.geterror();  // Of the seek past the last part.
  return layers;
}

std::optional<ChannelLayout> layout_of(const ExrLayer& layer) {
  const int alpha = layer.find("a", "alpha");
  const auto grey = [&](int channel, int its_alpha) {
    return ChannelLayout{layer.part, {channel, absent, absent, its_alpha}, true};
  };
  if (layer.channels.size() == 1) return grey(layer.channels.begin()->second, absent);
  const std::array rgba{layer.find("r", "red"), layer.find("g", "green"), layer.find("b", "blue"),
                        alpha};
  const std::array xyz{layer.find("x"), layer.find("y"), layer.find("z"), alpha};
  const auto count = [](const std::array<int, 4>& found) {
    return 3 - std::count(found.begin(), found.begin() + 3, absent);
  };
  if (count(rgba) >= 2) return ChannelLayout{layer.part, rgba};
  if (count(xyz) == 3) return ChannelLayout{layer.part, xyz};
  if (xyz[1] != absent) return grey(xyz[1], alpha);
  if (count(rgba) == 1) return grey(std::max({rgba[0], rgba[1], rgba[2]}), alpha);
  return std::nullopt;
}

/// Lower is likelier to be the finished picture. Nothing, if it is some other pass.
std::optional<int> rank_of(const ExrLayer& layer) {
  // Renderers' names for the picture, and then those of views and of unnamed parts.
  constexpr auto names =
      std::to_array<std::string_view>({"composite", "combined", "beauty", "rgba", "rgb", "color",
                                       "colour", "image", "c", "main", "left", "right"});
  const bool has_color = layer.find("r", "red") != absent && layer.channels.size() > 1;
  const int last = static_cast<int>(names.size()) + 1;
  if (layer.name.empty() || layer.name == "subimage00") {
    if (has_color) return 0;
    return layer.find("y") != absent ? std::optional(last) : std::nullopt;
  }
  const std::string dotted = '.' + lower_case(layer.name) + '.';
  for (int i = 0; i < std::ssize(names); ++i) {
    // A view's name also ends those of its other passes.
    const bool is_view = names[i] == "left" || names[i] == "right" || names[i] == "main";
    const std::string word = fmt::format(".{}.", names[i]);
    const bool matches =
        is_view ? dotted == word : dotted.ends_with(word) || dotted.ends_with(word + "left.");
    if (matches && (has_color || layer.find("y") != absent)) return i + 1;
  }
  return std::nullopt;
}

[[noreturn]] void fail_listing(const std::vector<ExrLayer>& layers) {
  constexpr size_t max_listed = 12;
  if (layers.empty()) throw Error("it is a deep image, with many samples in each pixel");
  std::vector<std::string> names;
  for (const ExrLayer& layer : std::span(layers).first(std::min(layers.size(), max_listed))) {
    std::vector<std::string> channels;
    channels.reserve(layer.channels.size());
    for (const auto& [name, index] : layer.channels) channels.push_back(name);
    names.push_back(printable(fmt::format("{} ({})", layer.name.empty() ? "unnamed" : layer.name,
                                          fmt::join(channels, " "))));
  }
  throw Error(
      fmt::format("it has no plain R, G and B channels and no Combined layer, only {}{}; save the "
                  "layer that you want as a file of its own",
                  fmt::join(names, ", "), layers.size() > max_listed ? " and more" : ""));
}

}  // namespace

ChannelLayout seek_color_layer(OIIO::ImageInput& input) {
  const std::vector<ExrLayer> layers = layers_of(input);
  std::multimap<int, ChannelLayout> ranked;
  for (const ExrLayer& layer : layers) {
    const std::optional<ChannelLayout> layout = layout_of(layer);
    const std::optional<int> rank = layers.size() == 1 ? 0 : rank_of(layer);
    if (layout && rank) ranked.emplace(*rank, *layout);
  }
  if (ranked.empty()) fail_listing(layers);
  input.seek_subimage(ranked.begin()->second.part, 0);
  return ranked.begin()->second;
}

}  // namespace lancer
