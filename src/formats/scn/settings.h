#pragma once

#include <span>

#include "formats/scn/assets.h"
#include "scene/description.h"

namespace lancer::scn {

inline constexpr std::array<Choice<FogKind>, 3> fog_kinds{
    {{"linear", FogKind::linear}, {"exp", FogKind::exp}, {"exp2", FogKind::exp2}}};
inline constexpr std::array<Choice<scene::Mode>, 2> modes{
    {{"classic", scene::Mode::classic}, {"path", scene::Mode::path}}};
inline constexpr std::array<Choice<scene::FilterKind>, 4> filters{
    {{"box", scene::FilterKind::box},
     {"tent", scene::FilterKind::tent},
     {"gaussian", scene::FilterKind::gaussian},
     {"blackman-harris", scene::FilterKind::blackman_harris}}};
inline constexpr std::array<Choice<Tone>, 3> tones{
    {{"linear", Tone::linear}, {"srgb", Tone::srgb}, {"neutral", Tone::neutral}}};

inline constexpr Range shutters{0, limits::frame, "from 0 to 999999"};

/// Reads an element that holds for the whole scene, wherever it stands.
struct SettingReader {
  std::string_view tag;
  void (*read)(Element& element, scene::Description& description, Assets& assets);
};

std::span<const SettingReader> setting_readers();

}  // namespace lancer::scn
