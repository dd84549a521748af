#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "image/image.h"

namespace lancer {

struct SheetTile {
  std::filesystem::path image;  ///< Empty leaves its place blank.
  std::string caption;
};

/// The whole sheet for this many tiles of one size.
ImageSize sheet_size(size_t count, ImageSize tile);

/// 8-bit images of that size in rows, each over its caption. Its values are those to display.
Image contact_sheet(std::span<const SheetTile> tiles, ImageSize tile);

}  // namespace lancer
