#pragma once

#include "formats/scn/assets.h"

namespace lancer::scn {

inline constexpr std::array<Choice<MicrofacetModel>, 3> distributions{
    {{"ggx", MicrofacetModel::ggx},
     {"separable-ggx", MicrofacetModel::separable_ggx},
     {"beckmann", MicrofacetModel::beckmann}}};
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

/// Reads a `Medium` of the `Scene`.
void read_atmosphere(Element& medium, scene::Description& description, Assets& assets);

}  // namespace lancer::scn
