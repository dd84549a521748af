#pragma once

#include <functional>
#include <optional>

#include "image/write.h"

// For work that is done, but cannot be written where it belongs.

namespace lancer::job {

/// Has `write` put a file of this name in a new folder for temporary files, which may be on
/// another disk. Returns its path, unless that fails too.
std::optional<std::filesystem::path> write_elsewhere(
    const std::filesystem::path& path,
    const std::function<void(const std::filesystem::path&)>& write);

/// As `write_image`. If that fails the picture is written elsewhere, and the `Error` says where.
void write_or_rescue_image(const std::filesystem::path& path, const Image& image,
                           const ViewTransform& view, std::span<const Layer> layers,
                           Alpha alpha = Alpha::unused);

}  // namespace lancer::job
