#pragma once

#include "scene/mesh_topology.h"

namespace lancer::scene {

/// Gives a normal to each vertex that lacks a usable one: the average, by area, over the faces that
/// are reached across edges flatter than `crease_angle`. Vertices on a crease are copied.
void add_smooth_normals(Mesh& mesh, const MeshTopology& topology, double crease_angle);

inline bool is_usable_normal(Vec3f normal) { return is_finite(widen(normal)) && normal != Vec3f{}; }

}  // namespace lancer::scene
