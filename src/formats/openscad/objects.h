#pragma once

#include "formats/openscad/bodies.h"
#include "scene/description.h"

namespace lancer::openscad {

/// An object that is waiting for its mesh.
struct MeshOrder {
  scene::ObjectId object;
  const Node* node;
  double height;  ///< What a flat statement is raised to.
  bool is_in_cut;
};

/// Adds the design's booleans and exact shapes to the scene. Returns what is left to do.
std::vector<MeshOrder> add_objects(const Node& root, Bodies& bodies, scene::Description& scene);

}  // namespace lancer::openscad
