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

/// A sphere, cylinder or torus, with the order and the frame for a mesh of it.
struct ExactCurve {
  MeshOrder order;
  Affine frame;
};

struct Objects {
  std::vector<MeshOrder> orders;  ///< What is left to do.
  std::vector<ExactCurve> curves;
};

/// Adds the design's booleans and exact shapes to the scene.
Objects add_objects(const Node& root, Bodies& bodies, scene::Description& scene);

}  // namespace lancer::openscad
