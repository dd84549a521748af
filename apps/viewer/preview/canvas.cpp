#include "preview/canvas.h"

namespace lancer::viewer {

Canvas::Canvas(Gl& gl) : gl_(gl) {
  gl_.glGenFramebuffers(1, &frame_);
  gl_.glGenTextures(1, &color_);
  gl_.glGenRenderbuffers(1, &depth_);
  gl_.glBindFramebuffer(GL_FRAMEBUFFER, frame_);
}

void Canvas::clear(const Image& background) {
  const auto [width, height] = background.size();
  gl_.glActiveTexture(GL_TEXTURE7);  // One that no material uses.
  gl_.glBindTexture(GL_TEXTURE_2D, color_);
  if (std::exchange(size_, background.size()) != background.size()) {
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
    gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);
    gl_.glBindRenderbuffer(GL_RENDERBUFFER, depth_);
    gl_.glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH32F_STENCIL8, width, height);
    gl_.glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                  depth_);
    gl_.glViewport(0, 0, width, height);
  }
  if (gl_.glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw Error("OpenGL cannot make a picture of this size");
  gl_.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_FLOAT,
                      background.pixels().data());
  gl_.glDepthMask(GL_TRUE);
  gl_.glStencilMask(0xff);
  gl_.glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

Image Canvas::colors() const {
  Image image(size_);
  gl_.glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_FLOAT, image.pixels().data());
  return image;
}

live::DepthMap Canvas::distances(double depth_scale) const {
  live::DepthMap map{size_, std::vector<float>(size_.area())};
  gl_.glReadPixels(0, 0, size_.width, size_.height, GL_DEPTH_COMPONENT, GL_FLOAT,
                   map.distances.data());
  for (float& depth : map.distances) depth = static_cast<float>(depth_scale) * depth / (1 - depth);
  return map;
}

}  // namespace lancer::viewer
