#pragma once

#include <filesystem>

namespace lancer::fuzz {

/// Reads a scene, a model or a checkpoint (.exr), and makes tiny pictures of it. Returns false if
/// it is refused with an `Error`. Any other way of ending is a fault.
bool can_render(const std::filesystem::path& file);

}  // namespace lancer::fuzz
