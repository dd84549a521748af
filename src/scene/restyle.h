#pragma once

#include "scene/description.h"

namespace lancer::scene {

enum class Preset : uint8_t { matte, glossy, metal, glass, lacquer, velvet, wax, oak, marble };

/// A change of material that is asked for from outside the file. Its colours are in sRGB.
struct Restyling {
  std::optional<Rgb> of_color;  ///< Absent: everything that no other restyling names.
  std::optional<Preset> preset;
  std::optional<Rgb> new_color;
};

/// Throws `Error`, with the colours that there are, if one is asked for that nothing has.
/// `mode` is the one that it will be rendered in, if that is not the scene's own.
void restyle(Description& scene, std::span<const Restyling> restylings, std::optional<Mode> mode);

}  // namespace lancer::scene
