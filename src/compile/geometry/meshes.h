#pragma once

#include <map>

#include "compile/geometry/geometry.h"
#include "compile/geometry/shapes.h"

namespace lancer::compile {

/// Copies meshes into a geometry's arrays, as floats measured from somewhere near them.
class MeshStore {
 public:
  MeshStore(const scene::Description& scene, const ShapeBounds& bounds, Geometry& geometry)
      : scene_(scene), bounds_(bounds), geometry_(geometry) {}

  /// A new copy, moved into the world. `flip` swaps its front and back.
  kernel::Shape baked(Id<scene::Mesh> mesh, const Affine& world_from_object, bool flip);
  /// These two share one copy among all their calls.
  kernel::Shape instance(Id<scene::Mesh> mesh, const Affine& world_from_object, bool flip);
  /// With `exact_faces` a hit names its own triangle, and not just one in the same plane.
  kernel::Shape operand(Id<scene::Mesh> mesh, const Affine& solid_from_object, bool exact_faces);

 private:
  kernel::Mesh append(const scene::Mesh& mesh, const Affine& stored_from_object);
  const kernel::Mesh& shared(Id<scene::Mesh> mesh);
  uint32_t tree(Id<scene::Mesh> mesh, bool may_be_prism);
  kernel::Shape shape(const kernel::Mesh& record, const Affine& stored_from_outer);
  Affine stored_from_outer(Id<scene::Mesh> mesh, const Affine& outer_from_object) const;

  const scene::Description& scene_;
  const ShapeBounds& bounds_;
  Geometry& geometry_;
  std::map<Id<scene::Mesh>, kernel::Mesh> shared_;
  std::map<std::pair<Id<scene::Mesh>, bool>, uint32_t> trees_;
};

}  // namespace lancer::compile
