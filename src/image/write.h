#pragma once

#include <filesystem>
#include <future>
#include <span>
#include <string>
#include <vector>

#include "image/view_transform.h"

namespace lancer {

/// More channels for an EXR: the first few of an image's, under these names.
struct Layer {
  std::vector<std::string> channels;
  Image image;
};

enum class Alpha : uint8_t { unused, kept };

/// Throws `Error` unless `write_image` could write this path without harming one of `inputs`.
void require_writable_image(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs,
                            Alpha alpha = Alpha::unused);

/// The encoders take 10 ms to set up. This does that on another thread, while a scene loads.
[[nodiscard]] std::future<void> warm_up_encoders();

/// Writes the whole file or nothing, in the format of its extension. EXR holds 32-bit RGBA as it
/// is and HDR and PFM unclamped RGB; other formats hold what `view` gives, clamped, times 255.
void write_image(const std::filesystem::path& path, const Image& image,
                 const ViewTransform& view = {}, std::span<const Layer> layers = {},
                 Alpha alpha = Alpha::unused);

}  // namespace lancer
