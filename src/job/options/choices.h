#pragma once

#include "formats/word_choice.h"
#include "job/options/spec.h"

// The words for the values of options, in the order in which they are offered.

namespace lancer::job {

inline constexpr auto modes = std::to_array<Choice<scene::Mode>>(
    {{"classic", scene::Mode::classic}, {"path", scene::Mode::path}});

inline constexpr auto shadings =
    std::to_array<Choice<kernel::Shading>>({{"flat", kernel::Shading::flat},
                                            {"diffuse", kernel::Shading::diffuse},
                                            {"phong", kernel::Shading::phong},
                                            {"shadows", kernel::Shading::shadows},
                                            {"mirrors", kernel::Shading::mirrors},
                                            {"textures", kernel::Shading::textures},
                                            {"normals", kernel::Shading::normals},
                                            {"uv", kernel::Shading::uv},
                                            {"depth", kernel::Shading::depth}});

inline constexpr auto filters = std::to_array<Choice<scene::FilterKind>>(
    {{"box", scene::FilterKind::box},
     {"tent", scene::FilterKind::tent},
     {"gaussian", scene::FilterKind::gaussian},
     {"blackman-harris", scene::FilterKind::blackman_harris}});

inline constexpr auto strategies =
    std::to_array<Choice<kernel::Strategy>>({{"both", kernel::Strategy::both},
                                             {"lights", kernel::Strategy::lights},
                                             {"materials", kernel::Strategy::materials}});

inline constexpr auto tones = std::to_array<Choice<Tone>>(
    {{"srgb", Tone::srgb}, {"neutral", Tone::neutral}, {"linear", Tone::linear}});

inline constexpr auto sides = std::to_array<Choice<Vec3>>({{"front", {0, -1, 0}},
                                                           {"back", {0, 1, 0}},
                                                           {"left", {-1, 0, 0}},
                                                           {"right", {1, 0, 0}},
                                                           {"top", {0, 0, 1}},
                                                           {"bottom", {0, 0, -1}},
                                                           {"iso", {1, -1, 1}}});

inline constexpr auto instruction_sets =
    std::to_array<Choice<cpu::InstructionSet>>({{"baseline", cpu::InstructionSet::baseline},
                                                {"avx2", cpu::InstructionSet::avx2},
                                                {"avx512", cpu::InstructionSet::avx512}});

}  // namespace lancer::job
