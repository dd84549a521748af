#pragma once

#include <map>

#include "compile/geometry/meshes.h"
#include "device/cpu/tracer.h"
#include "inspect/report.h"
#include "scene/traverse.h"

namespace lancer::inspect {

/// Finds where a ray is inside each operand of a boolean. The renderer only ever asks for the first
/// surface of the whole, so here each operand is compiled alone and given to the same sweep.
class StripFinder {
 public:
  StripFinder(const scene::Description& scene, const Names& names);

  /// For the boolean whose operand `leaf` the ray hits at `distance`. Empty if it is in none.
  std::vector<Strip> strips(scene::ObjectId leaf, const Ray& ray, double distance);

 private:
  /// An object as a solid, in its parent's space.
  struct Operand {
    uint32_t solid = kernel::none;
    Bounds bounds;
  };

  struct PlacedBoolean {
    scene::ObjectId id;
    Affine parent_from_world;
  };

  const Operand& operand(scene::ObjectId id);
  Strip strip(scene::ObjectId id, const Ray& in_parent);
  void add_operands(std::vector<Strip>& strips, size_t of, const Ray& in_parent);
  bool holds(uint32_t solid, Vec3 point);
  kernel::SweepResult first_surface(uint32_t solid, const Ray& ray);

  const scene::Description& scene_;
  const Names& names_;
  compile::ShapeBounds bounds_;
  compile::Geometry geometry_;
  compile::MeshStore meshes_;
  std::optional<cpu::SweepMemory> memory_;
  std::map<scene::ObjectId, Operand> operands_;
  std::multimap<scene::ObjectId, PlacedBoolean> booleans_of_leaf_;
};

}  // namespace lancer::inspect
