#pragma once

#include "live/picture.h"
#include "preview/pipeline.h"

namespace lancer::viewer {

/// Linear colour, depth and stencil, off screen.
class Canvas {
 public:
  explicit Canvas(Gl& gl);

  /// Throws `Error` if OpenGL has no room for that size.
  void clear(const Image& background);
  Image colors() const;
  live::DepthMap distances(double depth_scale) const;

 private:
  Gl& gl_;
  GLuint frame_ = 0, color_ = 0, depth_ = 0;
  ImageSize size_;
};

}  // namespace lancer::viewer
