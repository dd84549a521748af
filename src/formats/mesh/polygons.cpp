#include <map>

#include "base/error.h"
#include "base/parallel.h"
#include "formats/mesh/faces.h"
#include "formats/openscad/region.h"

namespace lancer {
namespace {

/// The index that a polygon's corner has in the triangles of its fan.
uint32_t fan_index(std::span<const Corners> fan, uint32_t corner) {
  return corner < 2 ? fan[0][corner] : fan[corner - 2][2];
}

/// Triangles of the outline's corners, by their numbers. Empty if it crosses itself.
std::vector<Corners> triangulated(const std::vector<Vec3>& outline, Vec3 normal) {
  if (outline.size() == 4) return {{1, 2, 3}, {1, 3, 0}};
  const Basis plane = basis_around(normalize(normal));
  openscad::Ring ring;
  std::map<std::pair<double, double>, uint32_t> corner_at;
  for (const Vec3 position : outline) {
    const Vec3 flat = plane.to_local(position - outline[0]);
    corner_at.try_emplace({flat.x, flat.y}, ring.size());
    ring.push_back({flat.x, flat.y});
  }
  std::vector<Corners> triangles;
  try {
    for (const auto& flat : openscad::triangulate(openscad::fill_even_odd({&ring, 1}))) {
      Corners& triangle = triangles.emplace_back();
      for (size_t k = 0; k < 3; ++k) {
        const auto found = corner_at.find({flat[k].x, flat[k].y});
        if (found == corner_at.end()) return {};
        triangle[k] = found->second;
      }
    }
  } catch (const Error&) {
    return {};
  }
  return triangles;
}

void mend(Faces& faces, Faces::Polygon polygon, std::vector<Vec3>& outline) {
  const auto fan_in = [&](std::vector<Corners>& all) {
    return std::span(all).subspan(polygon.first_triangle, polygon.corner_count - 2);
  };
  outline.clear();
  for (uint32_t i = 0; i < polygon.corner_count; ++i)
    outline.push_back(faces.positions[fan_index(fan_in(faces.triangles), i)]);
  const auto area = [&](size_t last) {
    return cross(outline[last - 1] - outline[0], outline[last] - outline[0]);
  };
  Vec3 normal;
  for (size_t last = 2; last < outline.size(); ++last) normal += area(last);
  // A fan is right as long as none of its triangles is turned over, but by rounding.
  bool is_right = true;
  for (size_t last = 2; last < outline.size(); ++last)
    is_right = is_right && dot(area(last), normal) >= -1e-9 * length_squared(normal);
  if (is_right) return;

  std::vector<Corners> triangles = triangulated(outline, normal);
  if (triangles.empty() || triangles.size() > polygon.corner_count - 2) return;
  triangles.resize(polygon.corner_count - 2);  // Those that are not needed collapse.
  for (std::vector<Corners>* all :
       {&faces.triangles, &faces.normals.corners, &faces.uvs.corners, &faces.colors.corners}) {
    if (all->size() <= polygon.first_triangle) continue;
    const std::span<Corners> fan = fan_in(*all);
    const std::vector<Corners> before(fan.begin(), fan.end());
    std::ranges::transform(triangles, fan.begin(), [&](Corners corners) {
      return Corners{fan_index(before, corners[0]), fan_index(before, corners[1]),
                     fan_index(before, corners[2])};
    });
  }
}

}  // namespace

void mend_concave_polygons(Faces& faces) {
  for_each_block(faces.polygons.size(), [&](Block block) {
    std::vector<Vec3> outline;
    for (size_t i = block.begin; i < block.end; ++i) mend(faces, faces.polygons[i], outline);
  });
  faces.polygons = {};
}

}  // namespace lancer
