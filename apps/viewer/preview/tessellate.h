#pragma once

#include <vector>

#include "compile/geometry/geometry.h"

namespace lancer::viewer {

struct Vertex {
  Vec3f position, normal;
  Vec2f uv;
};

/// Triangles that are anticlockwise from the front.
struct Facets {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
};

/// Any shape but a solid, in its own space. A sphere has radius 1, so that all can share one.
Facets tessellate(const compile::Geometry& geometry, const kernel::Shape& shape, int steps);

}  // namespace lancer::viewer
