#pragma once

#include <QOpenGLContext>
#include <stop_token>

#include "preview/boolean_points.h"
#include "preview/canvas.h"
#include "preview/shape_buffers.h"

namespace lancer::viewer {

/// Draws a compiled scene as a first OpenGL course would: opaque parts, then their shadows on
/// planes, then clear parts from back to front. It is made, used and destroyed on one thread.
class Rasteriser {
 public:
  static QSurfaceFormat format();

  /// Throws `Error` if there is no OpenGL 3.3.
  explicit Rasteriser(QSurface& surface);

  /// Gives the picture its image and depth. A slow one is given up once it is outdated, and then
  /// this returns false.
  bool draw(live::Picture& picture, const PreviewSettings& settings,
            const std::stop_token& outdated);

 private:
  /// What one picture is drawn from.
  struct Frame {
    const render::Setup& setup;
    const PreviewSettings& settings;
    std::vector<ShadowPlane> planes;
    size_t shadow_lights = 0;
    BooleanPoints booleans;
    std::function<bool()> is_abandoned;
  };

  void forget_what_has_changed(const render::Setup& setup, const PreviewSettings& settings);
  void draw_opaque(const Frame& frame);
  void draw_shadow(const Frame& frame, size_t plane, uint32_t light);
  void draw_clear(const Frame& frame);
  void draw_part(const Frame& frame, uint32_t index, bool is_clear);
  void draw_facets(const Frame& frame, const kernel::Primitive& primitive, double side);
  void draw_points(const Frame& frame, std::span<const Vertex> points, uint32_t material);

  QOpenGLContext context_;
  Gl& gl_;
  Pipeline pipeline_;
  ShapeBuffers shapes_;
  Canvas canvas_;
  render::CompiledScene last_;  ///< Keeps alive what the buffers and textures were made from.
  int last_tessellation_ = 0;
};

}  // namespace lancer::viewer
