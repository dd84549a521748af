#pragma once

#include "scene/texture.h"

// Mitsuba's .vol files. Each function throws `Error` with the path and the cause.

namespace lancer {

struct VolFile {
  scene::Grid grid;  ///< Of several channels, it holds their mean.
  Affine box;        ///< From the unit cube to the box that the file names.
  Rgb tint = white;  ///< The sums of three channels, over that of their mean.
  bool is_grey = true;
};

VolFile read_vol(const std::filesystem::path& path);

scene::Grid read_grid(const std::filesystem::path& path);

void write_grid(const std::filesystem::path& path, const scene::Grid& grid);

}  // namespace lancer
