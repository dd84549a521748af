#pragma once

#include "formats/scn/assets.h"
#include "scene/material_parameters.h"

namespace lancer::scn {

inline constexpr std::array<Choice<TextureMode>, 3> texture_modes{
    {{"MODULATE", TextureMode::modulate},
     {"REPLACE", TextureMode::replace},
     {"BLEND", TextureMode::blend}}};
inline constexpr std::array<Choice<Wrap>, 3> wraps{
    {{"repeat", Wrap::repeat}, {"clamp", Wrap::clamp}, {"mirror", Wrap::mirror}}};
inline constexpr std::array<Choice<HeightUnit>, 3> height_units{
    {{"object", HeightUnit::object}, {"world", HeightUnit::world}, {"uv", HeightUnit::uv}}};
inline constexpr auto patterns = std::to_array<Choice<Pattern>>({{"image", Pattern::image},
                                                                 {"checker", Pattern::checker},
                                                                 {"noise", Pattern::noise},
                                                                 {"cells", Pattern::cells},
                                                                 {"wood", Pattern::wood},
                                                                 {"marble", Pattern::marble},
                                                                 {"ramp", Pattern::ramp},
                                                                 {"mix", Pattern::mix},
                                                                 {"product", Pattern::product},
                                                                 {"grid", Pattern::grid}});
inline constexpr auto texture_spaces = std::to_array<Choice<TextureSpace>>(
    {{"uv", TextureSpace::uv}, {"object", TextureSpace::object}, {"world", TextureSpace::world}});
inline constexpr auto texture_channels =
    std::to_array<Choice<TextureChannel>>({{"all", TextureChannel::all},
                                           {"red", TextureChannel::red},
                                           {"green", TextureChannel::green},
                                           {"blue", TextureChannel::blue},
                                           {"alpha", TextureChannel::alpha}});

struct TextureFilter {
  bool is_linear, is_mipmapped;
  friend bool operator==(TextureFilter, TextureFilter) = default;
};
inline constexpr auto texture_filters =
    std::to_array<Choice<TextureFilter>>({{"nearest", {false, false}},
                                          {"linear", {true, false}},
                                          {"mipmap", {true, true}},
                                          {"nearest-mipmap", {false, true}}});

/// The lab's textures show their texels.
constexpr TextureFilter default_filter(const scene::TextureMap& map) {
  const bool is_new = map.pattern != Pattern::image || map.space != TextureSpace::uv;
  return {is_new, is_new};
}

using MapContent = scene::MapSlot::Content;

/// What a texture in the `First` or `Second` of another holds.
constexpr MapContent inner_content(MapContent outer) {
  return outer == MapContent::color || outer == MapContent::density ? outer : MapContent::data;
}

/// The same for its `Amount`.
constexpr MapContent amount_content(MapContent outer) {
  return outer == MapContent::density ? outer : MapContent::data;
}

/// Reads a `Texture`, or a map such as `BumpMap`, with all that is in it.
Id<scene::TextureMap> read_map(Element& element, MapContent content, Assets& assets,
                               scene::Description& description);

}  // namespace lancer::scn
