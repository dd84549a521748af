#pragma once

#include "formats/load.h"
#include "support/pictures.h"

namespace lancer::test {

scene::Description load_file(const std::filesystem::path& path, const LoadOptions& options = {});
Image picture_of(const scene::Description& scene, const Options& options);

/// The colour of the one ray from `from` through `to`, with only the scene's own lights.
Rgb seen_in(const scene::Description& scene, Vec3 from, Vec3 to, Options options);

/// What loading the file prints, and then the reason if it fails.
std::string complaints_about(const std::filesystem::path& path, const LoadOptions& options = {});

/// A cube of side 2 around the origin.
std::string cube_obj();

}  // namespace lancer::test
