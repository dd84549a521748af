#pragma once

#include "image/texture_image.h"

namespace lancer {

/// How texels are averaged into the coarser levels.
struct MipOptions {
  bool is_srgb = false;          ///< Colours are stored so at every level, and averaged as linear.
  bool weighs_by_alpha = false;  ///< So that the colour of a hole does not bleed out of it.
  /// If above 0, levels from 1 on hold the share of the texels that reach this. That is of the
  /// alpha, or of the grey if the image has none.
  float cutoff = 0;
  friend auto operator<=>(const MipOptions&, const MipOptions&) = default;
};

/// An image at each half of its size, down to one texel. Level k has ⌈size / 2^k⌉ texels a side.
/// Tiles are made when they are first asked for, so memory follows what a picture shows. What a
/// texel holds never depends on the order of the calls.
class MipMap {
 public:
  MipMap(TextureImage::Shared image, MipOptions options);
  ~MipMap();

  /// Copies to `quad` the texels (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1), which wrap at
  /// the edges. Each is four bytes or four floats, as the image's are. Any thread may call it.
  /// Throws `Error` if the image cannot be decoded.
  void fetch(int level, int x, int y, void* quad) const;

  /// Decodes the levels up to `last` whole, and writes their rows one after the other. It keeps
  /// nothing, and throws as above.
  void copy_levels(int last, std::byte* to) const;

 private:
  class Tiles;
  std::unique_ptr<Tiles> tiles_;
};

}  // namespace lancer
