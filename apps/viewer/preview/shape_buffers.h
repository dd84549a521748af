#pragma once

#include "preview/pipeline.h"
#include "preview/tessellate.h"

namespace lancer::viewer {

/// Draws shapes, and keeps the facets of as many as fit a budget. The context frees what is left.
class ShapeBuffers {
 public:
  explicit ShapeBuffers(Gl& gl);

  void clear();
  void draw(const compile::Geometry& geometry, const kernel::Shape& shape, int steps);
  void draw(std::span<const Vertex> points);

 private:
  struct Stored {
    GLuint array = 0;
    std::array<GLuint, 2> buffers{};
    GLsizei count = 0;
  };

  Stored create();
  void fill(Stored& stored, std::span<const Vertex> vertices, std::span<const uint32_t> indices);

  Gl& gl_;
  Stored passing_;  ///< For what is not kept.
  std::map<std::tuple<kernel::ShapeKind, double, double, double>, Stored> kept_;
  size_t bytes_ = 0;
};

}  // namespace lancer::viewer
