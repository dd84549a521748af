#pragma once

#include <array>

#include <OpenImageIO/imageio.h>

namespace lancer {

/// Where a file keeps its picture.
struct ChannelLayout {
  static constexpr int absent = -1;

  int part = 0;
  std::array<int, 4> rgba{};  ///< Indices of channels.
  bool is_grey = false;       ///< The first is all three colours.

  bool has_alpha() const { return rgba[3] != absent; }
};

/// Finds the finished picture among an EXR's parts and layers, and makes its part the current one.
/// Throws `Error`, with the layers that there are, if none is clearly it.
ChannelLayout seek_color_layer(OIIO::ImageInput& input);

}  // namespace lancer
