#pragma once

#include "scene/description.h"

namespace lancer::scene {

/// Throws `Error`, which names `file`, if a light, a material or a texture cannot be rendered.
void validate_looks(const Description& scene, const std::filesystem::path& file);

}  // namespace lancer::scene
