#include "preview/tessellate.h"

#include "kernel/geometry/shapes/analytic.h"

namespace lancer::viewer {
namespace {

Vertex vertex(Vec3 position, Vec3 normal, Vec2 uv) {
  return {narrow(position),
          narrow(normalize_or(normal, {0, 0, 1})),
          {static_cast<float>(uv.x), static_cast<float>(uv.y)}};
}

/// Winds it to agree with its normals. The last corner stays last: flat shading takes its colour.
void add_triangle(Facets& facets, uint32_t a, uint32_t b, uint32_t last) {
  const auto position = [&](uint32_t i) { return widen(facets.vertices[i].position); };
  const auto normal = [&](uint32_t i) { return widen(facets.vertices[i].normal); };
  const Vec3 area = cross(position(b) - position(a), position(last) - position(a));
  if (dot(area, normal(a) + normal(b) + normal(last)) < 0) std::swap(a, b);
  facets.indices.insert(facets.indices.end(), {a, b, last});
}

/// `at(u, v)` is called for both from 0 to 1.
template <class At>
void add_grid(Facets& facets, int columns, int rows, At at) {
  const auto first = static_cast<uint32_t>(facets.vertices.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column)
      facets.vertices.push_back(at(1.0 * column / columns, 1.0 * row / rows));
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const uint32_t low = first + row * (columns + 1) + column;
      const uint32_t high = low + columns + 1;
      add_triangle(facets, low, low + 1, high + 1);
      add_triangle(facets, high, low, high + 1);
    }
  }
}

Vec3 around(double turns) { return {std::cos(2 * pi * turns), std::sin(2 * pi * turns), 0}; }
int around_steps(int steps) { return std::max(3, 2 * steps); }

void add_sphere(Facets& facets, int steps) {
  add_grid(facets, around_steps(steps), std::max(2, steps), [](double u, double v) {
    const Vec3 point = std::sin(pi * v) * around(0.25 - u) - Vec3{0, 0, std::cos(pi * v)};
    return vertex(point, point, {u, v});
  });
}

void add_box(Facets& facets, const kernel::Box& box, int steps) {
  for (uint32_t face = 0; face < 6; ++face) {
    const Vec3 normal = normal_at(box, {}, face);
    const Vec3 center = normal * box.half_size;
    const kernel::Parameterization chart = parameterize(box, center, face);
    add_grid(facets, steps, steps, [&](double u, double v) {
      return vertex(center + (u - 0.5) * chart.dpdu + (v - 0.5) * chart.dpdv, normal, {u, v});
    });
  }
}

void add_cone(Facets& facets, const kernel::Cone& cone, int steps) {
  add_grid(facets, around_steps(steps), steps, [&](double u, double v) {
    const double radius = std::lerp(cone.bottom_radius, cone.top_radius, v);
    return vertex(radius * around(u) + Vec3{0, 0, v * cone.height},
                  around(u) - Vec3{0, 0, cone.slope()}, {u, v});
  });
  for (const bool is_top : {false, true}) {
    add_grid(facets, around_steps(steps), (steps + 1) / 2, [&](double u, double v) {
      const Vec3 p = v * (is_top ? cone.top_radius : cone.bottom_radius) * around(u);
      return vertex({p.x, p.y, is_top ? cone.height : 0}, {0, 0, is_top ? 1.0 : -1.0}, {p.x, p.y});
    });
  }
}

void add_torus(Facets& facets, const kernel::Torus& torus, int steps) {
  add_grid(facets, around_steps(steps), std::max(3, steps), [&](double u, double v) {
    const Vec3 normal = around(v).x * around(u) + Vec3{0, 0, around(v).y};
    return vertex(torus.radius * around(u) + torus.tube_radius * normal, normal, {u, v});
  });
}

void add_disk(Facets& facets, const kernel::Disk& disk, int steps) {
  add_grid(facets, around_steps(steps), (steps + 1) / 2, [&](double u, double v) {
    return vertex(std::lerp(disk.radius, disk.inner_radius, v) * around(u), {0, 0, 1}, {u, v});
  });
}

/// An endless side has its facets near the scene, and then a few that grow out to the horizon.
void add_rectangle(Facets& facets, const kernel::Rectangle& rectangle, const Bounds& near,
                   int steps) {
  constexpr int outer_steps = 6;
  const auto count = [&](double half) { return steps + (half == infinity ? 2 * outer_steps : 0); };
  const auto along = [&](double half, double center, double share) {
    if (half < infinity) return (2 * share - 1) * half;
    const double step = share * count(half) - outer_steps;
    const double inner = std::clamp(step, 0.0, 1.0 * steps);
    return center + (2 * inner / steps - 1) * near.diagonal() * std::pow(4, std::abs(step - inner));
  };
  add_grid(facets, count(rectangle.half_width), count(rectangle.half_height),
           [&](double u, double v) {
             const Vec3 point{along(rectangle.half_width, near.center().x, u),
                              along(rectangle.half_height, near.center().y, v), 0};
             return vertex(point, {0, 0, 1}, parameterize(rectangle, point, 0).uv);
           });
}

/// Cuts each triangle into `steps`², so that a wall of two triangles can be made finer too.
void add_mesh(Facets& facets, const kernel::MeshArrays& arrays, const kernel::Mesh& mesh,
              int steps) {
  for (uint32_t i = mesh.first_triangle; i < mesh.first_triangle + mesh.triangle_count; ++i) {
    const kernel::Triangle triangle = arrays.triangle(i);
    const Vec3 face = normalize_or((mesh.is_flipped ? -1 : 1) * triangle.area_vector(), {});
    const std::array uvs = arrays.corner_uvs(mesh, i);
    const std::array normals = mesh.first_normal == kernel::none ? std::array{face, face, face}
                                                                 : arrays.corner_normals(mesh, i);
    for (int row = 0; row <= steps; ++row) {
      for (int column = 0; column <= row; ++column) {
        const Vec3 share = Vec3{1.0 * (steps - row), 1.0 * (row - column), 1.0 * column} / steps;
        const auto blend = [&](const auto& at) {
          return share.x * at[0] + share.y * at[1] + share.z * at[2];
        };
        const Vec3 normal = blend(normals);
        const auto here = static_cast<uint32_t>(facets.vertices.size());
        facets.vertices.push_back(vertex(blend(std::array{triangle.a, triangle.b, triangle.c}),
                                         dot(normal, face) < 0 ? -normal : normal, blend(uvs)));
        if (column > 0) add_triangle(facets, here - row - 1, here - 1, here);
        if (column > 0 && column < row) add_triangle(facets, here - row, here - row - 1, here);
      }
    }
  }
}

}  // namespace

Facets tessellate(const compile::Geometry& geometry, const kernel::Shape& shape, int steps) {
  using kernel::ShapeKind;
  constexpr double max_mesh_facets = 200'000;
  const Vec3 size = shape.size;
  const Bounds near = shape.local_from_outer *
                      (geometry.bounds.is_empty() ? Bounds{splat(-3), splat(3)} : geometry.bounds);
  Facets facets;
  switch (shape.kind) {
    case ShapeKind::sphere:
      add_sphere(facets, steps);
      break;
    case ShapeKind::box:
      add_box(facets, {size}, steps);
      break;
    case ShapeKind::cone:
      add_cone(facets, {size.x, size.y, size.z}, steps);
      break;
    case ShapeKind::torus:
      add_torus(facets, {size.x, size.y}, steps);
      break;
    case ShapeKind::disk:
      add_disk(facets, {size.x, size.y}, steps);
      break;
    case ShapeKind::mesh: {
      const double room = max_mesh_facets / static_cast<double>(geometry.triangles.size());
      add_mesh(facets, geometry.view().meshes, geometry.meshes[shape.index],
               std::clamp(static_cast<int>(std::sqrt(room)), 1, steps));
      break;
    }
    default:  // A half-space has the sizes of an endless rectangle.
      add_rectangle(facets, {size.x, size.y}, near, steps);
  }
  return facets;
}

}  // namespace lancer::viewer
