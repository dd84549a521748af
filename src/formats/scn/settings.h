#pragma once

#include <span>

#include "formats/scn/element.h"
#include "scene/description.h"

namespace lancer::scn {

/// Reads an element that holds for the whole scene, wherever it stands.
struct SettingReader {
  std::string_view tag;
  void (*read)(Element& element, scene::Description& description);
};

std::span<const SettingReader> setting_readers();

}  // namespace lancer::scn
