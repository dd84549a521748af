#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/color.h"

namespace lancer::scene {

/// What a mesh encloses. The last three have no hole, and so are solids.
enum class Closure : uint8_t {
  flat,        ///< Open, and all in one plane.
  open,        ///< Some edge has a face on one side only.
  outward,     ///< Faces are anticlockwise seen from outside.
  inward,      ///< Faces are clockwise seen from outside.
  unoriented,  ///< Faces turn either way.
};

constexpr bool is_closed(Closure closure) { return closure >= Closure::outward; }

struct Mesh {
  std::vector<Vec3> positions;
  std::vector<Vec3f> normals;  ///< One a position, or none for flat faces.
  std::vector<Vec2f> uvs;      ///< One a position, or none.
  std::vector<std::array<uint32_t, 3>> triangles;
  Closure closure = Closure::open;
  /// If its smooth faces stand for an exact curve, the farthest that they lie from it. In a
  /// boolean they are then flush with that curve.
  double sag = 0;
  std::vector<std::vector<Vec2f>> more_uvs;  ///< Up to three more sets, each like `uvs`.
  std::vector<Rgba> colors;                  ///< One a position, or none.
  std::vector<Tangent> tangents;             ///< One a position, or none to follow the (u, v).
};

/// Calls `visit` with each array that has a value for each vertex.
template <class Visit>
void for_each_vertex_array(Mesh& mesh, Visit visit) {
  const auto unless_absent = [&](auto& values) {
    if (!values.empty()) visit(values);
  };
  unless_absent(mesh.positions);
  unless_absent(mesh.normals);
  unless_absent(mesh.uvs);
  unless_absent(mesh.colors);
  unless_absent(mesh.tangents);
  for (std::vector<Vec2f>& set : mesh.more_uvs) unless_absent(set);
}

void remove_unused_vertices(Mesh& mesh);

/// Makes a mesh as read fit to render: joins coincident vertices, drops collapsed triangles and
/// finds its closure. Absent or zero normals become the average, by area, over the faces that are
/// reached across edges flatter than `crease_angle`.
Mesh prepare_mesh(Mesh mesh, double crease_angle);

}  // namespace lancer::scene
