#pragma once

#include "formats/scn/assets.h"

namespace lancer::scn {

inline constexpr std::array<Choice<scene::TextureMode>, 3> texture_modes{
    {{"MODULATE", scene::TextureMode::modulate},
     {"REPLACE", scene::TextureMode::replace},
     {"BLEND", scene::TextureMode::blend}}};
inline constexpr std::array<Choice<scene::Wrap>, 3> wraps{{{"repeat", scene::Wrap::repeat},
                                                           {"clamp", scene::Wrap::clamp},
                                                           {"mirror", scene::Wrap::mirror}}};
inline constexpr std::array<Choice<scene::HeightUnit>, 3> height_units{
    {{"object", scene::HeightUnit::object},
     {"world", scene::HeightUnit::world},
     {"uv", scene::HeightUnit::uv}}};
inline constexpr std::array<Choice<scene::VertexColors>, 4> vertex_color_uses{
    {{"none", scene::VertexColors::nothing},
     {"rgb", scene::VertexColors::diffuse},
     {"rgba", scene::VertexColors::diffuse_and_alpha},
     {"srgb", scene::VertexColors::srgb_diffuse}}};

/// Reads a `Material`, and the `BackMaterial` inside it if there is one, into `finish`.
void read_material(Element& material, Assets& assets, scene::Description& description,
                   scene::Finish& finish);

void read_back_material(Element& material, Assets& assets, scene::Description& description,
                        scene::Finish& finish);

}  // namespace lancer::scn
