#include "formats/openscad/polyhedron.h"

#include <map>

#include <fmt/format.h>

#include "base/limits.h"
#include "formats/openscad/region.h"

namespace lancer::openscad {
namespace {

/// Twice the area along the normal, which suits a warped face too. A face that crosses itself may
/// have none, and then its first triangle gives the plane.
Vec3 face_normal(const std::vector<Vec3>& points, const std::vector<uint32_t>& face) {
  Vec3 sum, first;
  for (size_t i = 2; i < face.size(); ++i) {
    const Vec3 area =
        cross(points[face[i - 1]] - points[face[0]], points[face[i]] - points[face[0]]);
    sum += area;
    if (first == Vec3{}) first = area;
  }
  return normalize_or(sum, normalize_or(first, {0, 0, 1}));
}

/// OpenSCAD splits a face as it is seen down the nearest axis, which decides the shape of a warped
/// one. The slight shear settles the tie of a rectangle's diagonals in the same way too.
Affine view_of_face(Vec3 normal) {
  constexpr double shear = 1e-6;
  const int axis = largest_axis(abs(normal));
  const Vec3 right = unit_axis((axis + 1) % 3);
  const Vec3 up = std::copysign(1.0, normal[axis]) * unit_axis((axis + 2) % 3);
  const Affine rows{right + shear * up, up, normal, {}};
  return {rows.transposed(unit_axis(0)),
          rows.transposed(unit_axis(1)),
          rows.transposed(unit_axis(2)),
          {}};
}

void add_face(scene::Mesh& mesh, const std::vector<uint32_t>& face) {
  if (face.size() == 3) {
    mesh.triangles.push_back({face[0], face[1], face[2]});
    return;
  }
  const Affine view = view_of_face(face_normal(mesh.positions, face));
  const Vec3 origin = mesh.positions[face[0]];
  Ring ring;
  std::map<std::pair<double, double>, uint32_t> vertices;
  for (const uint32_t vertex : face) {
    const Vec3 local = view.vector(mesh.positions[vertex] - origin);
    ring.push_back({local.x, local.y});
    vertices.try_emplace({local.x, local.y}, vertex);
  }
  const auto vertex_at = [&](Vec2 p) {
    const auto [entry, is_crossing] = vertices.try_emplace({p.x, p.y}, mesh.positions.size());
    if (is_crossing) mesh.positions.push_back(origin + inverse(view).vector(at_height(p, 0)));
    return entry->second;
  };
  for (const auto [a, b, c] : triangulate(fill_even_odd({&ring, 1})))
    mesh.triangles.push_back({vertex_at(a), vertex_at(b), vertex_at(c)});
}

}  // namespace

std::vector<Vec3> read_points(const Node& node, Warnings& warnings) {
  const size_t max_numbers = node.kind == Kind::polygon ? 2 : 3;
  std::vector<Vec3> points;
  for (const Value& value : node["points"].items()) {
    const std::span<const Value> numbers = value.items();
    const auto coordinate = [&](size_t i) { return i < numbers.size() ? numbers[i].number() : 0; };
    const Vec3 point{coordinate(0), coordinate(1), coordinate(2)};
    if (numbers.size() < 2 || numbers.size() > max_numbers || !is_finite(point) ||
        max_magnitude(point) > limits::magnitude) {
      warnings.add(node.source, fmt::format("points[{}] is not {} finite numbers, so this {} is "
                                            "left out",
                                            points.size(), max_numbers, node.name));
      return {};
    }
    points.push_back(point);
  }
  return points;
}

std::vector<std::vector<uint32_t>> read_loops(const Node& node, std::string_view argument,
                                              size_t point_count, Warnings& warnings) {
  std::vector<std::vector<uint32_t>> loops;
  if (point_count == 0) return loops;
  for (const Value& value : node[argument].items()) {
    std::vector<uint32_t> loop;
    for (const Value& item : value.items()) {
      if (const double index = item.number();
          index >= 0 && index < static_cast<double>(point_count)) {
        loop.push_back(static_cast<uint32_t>(index));
      } else {
        warnings.add(node.source, fmt::format("an index in the {} of this {} names no point",
                                              argument, node.name));
      }
    }
    if (loop.size() >= 3) loops.push_back(std::move(loop));
  }
  return loops;
}

scene::Mesh polyhedron_mesh(const Node& node, Warnings& warnings) {
  scene::Mesh mesh{.positions = read_points(node, warnings)};
  const std::string_view faces = node.has("faces") ? "faces" : "triangles";
  for (std::vector<uint32_t>& face : read_loops(node, faces, mesh.positions.size(), warnings)) {
    std::ranges::reverse(face);  // OpenSCAD's faces are clockwise.
    add_face(mesh, face);
  }
  return mesh;
}

}  // namespace lancer::openscad
