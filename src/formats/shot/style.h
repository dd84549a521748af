#pragma once

#include <array>
#include <string>
#include <string_view>

#include "formats/word_choice.h"
#include "scene/shot.h"

// Colours, parts and finishes in words, as options and shot files both have them. Each parser
// throws `Error` with the forms that it takes.

namespace lancer {

inline constexpr auto preset_words = [] {
  using enum scene::Preset;
  return std::to_array<Choice<scene::Preset>>(
      {{"matte", matte},      {"glossy", glossy},   {"lacquer", lacquer}, {"printed", printed},
       {"resin", resin},      {"rubber", rubber},   {"velvet", velvet},   {"wax", wax},
       {"metal", metal},      {"brushed", brushed}, {"cast", cast},       {"anodised", anodised},
       {"glass", glass},      {"frosted", frosted}, {"marble", marble},   {"oak", oak},
       {"walnut", walnut},    {"pine", pine},       {"cherry", cherry},   {"wood", oak},
       {"anodized", anodised}});
}();

inline constexpr auto rig_words =
    std::to_array<Choice<scene::LightRig>>({{"studio", scene::LightRig::studio},
                                            {"soft", scene::LightRig::soft},
                                            {"dramatic", scene::LightRig::dramatic},
                                            {"daylight", scene::LightRig::daylight}});

/// "teal", "#008080" or "#088", in sRGB.
Rgb parse_color(std::string_view text);

/// A name. If it is a colour's, it finds that colour too.
scene::PartQuery parse_part(std::string_view text);
std::string part_text(const scene::PartQuery& query);

/// "metal", "teal", "metal:gold" or "printed:0.3:red".
scene::Restyling parse_style(std::string_view text);
std::string style_text(const scene::Restyling& restyling);

/// A style, perhaps after a part and "=".
scene::Restyling parse_restyling(std::string_view text);

}  // namespace lancer
