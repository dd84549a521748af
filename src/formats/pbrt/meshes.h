#pragma once

#include <functional>

#include "formats/pbrt/parameters.h"
#include "scene/mesh.h"

// The shapes that are given point by point, as meshes that are yet to be prepared.

namespace lancer::pbrt {

struct GridVertex {
  Vec3 position;
  std::optional<Vec3> normal;
  Vec2 uv;
};

/// Adds a grid of cells over the unit square, which face along dp/du × dp/dv.
void add_grid(scene::Mesh& mesh, uint32_t columns, uint32_t rows,
              const std::function<GridVertex(Vec2)>& vertex_at);

scene::Mesh read_triangle_mesh(Parameters& parameters);
scene::Mesh read_bilinear_mesh(Parameters& parameters);
scene::Mesh read_height_field(Parameters& parameters);

/// Gives each triangle vertices of its own, at pbrt's (0, 0), (1, 0) and (1, 1).
scene::Mesh with_default_uvs(const scene::Mesh& mesh);

}  // namespace lancer::pbrt
