#pragma once

#include "formats/scn/assets.h"

namespace lancer::scn {

inline constexpr std::array<Choice<TextureMode>, 3> texture_modes{
    {{"MODULATE", TextureMode::modulate},
     {"REPLACE", TextureMode::replace},
     {"BLEND", TextureMode::blend}}};
inline constexpr std::array<Choice<Wrap>, 3> wraps{
    {{"repeat", Wrap::repeat}, {"clamp", Wrap::clamp}, {"mirror", Wrap::mirror}}};
inline constexpr std::array<Choice<HeightUnit>, 3> height_units{
    {{"object", HeightUnit::object}, {"world", HeightUnit::world}, {"uv", HeightUnit::uv}}};
inline constexpr std::array<Choice<VertexColors>, 4> vertex_color_uses{
    {{"none", VertexColors::nothing},
     {"rgb", VertexColors::diffuse},
     {"rgba", VertexColors::diffuse_and_alpha},
     {"srgb", VertexColors::srgb_diffuse}}};

/// Reads a `Material`, and the `BackMaterial` inside it if there is one, into `finish`.
void read_material(Element& material, Assets& assets, scene::Description& description,
                   scene::Finish& finish);

void read_back_material(Element& material, Assets& assets, scene::Description& description,
                        scene::Finish& finish);

}  // namespace lancer::scn
