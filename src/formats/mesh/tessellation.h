#pragma once

#include <functional>
#include <optional>

#include "scene/mesh.h"

namespace lancer {

struct GridVertex {
  Vec3 position;
  std::optional<Vec3> normal;
  Vec2 uv;
};

/// Adds a grid of cells over the unit square, which face along dp/du × dp/dv.
void add_grid(scene::Mesh& mesh, uint32_t columns, uint32_t rows,
              const std::function<GridVertex(Vec2)>& vertex_at);

/// In pbrt and Mitsuba a face's front is the side that its normals are on, if it has any.
void face_the_normals(scene::Mesh& mesh);

}  // namespace lancer
