#pragma once

#include "formats/openscad/node.h"
#include "formats/openscad/report.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// The `points` of a polygon or polyhedron. If one is broken there are none, as in OpenSCAD.
std::vector<Vec3> read_points(const Node& node, Warnings& warnings);

/// Its `paths` or `faces`, less the indices that name no point.
std::vector<std::vector<uint32_t>> read_loops(const Node& node, std::string_view argument,
                                              size_t point_count, Warnings& warnings);

/// Faces may be concave, warped, or wound either way.
scene::Mesh polyhedron_mesh(const Node& node, Warnings& warnings);

}  // namespace lancer::openscad
