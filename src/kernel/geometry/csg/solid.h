#pragma once

#include <span>

#include "kernel/geometry/bvh.h"
#include "kernel/geometry/csg/prism.h"

// A boolean tree, compiled to lists of rules.
//
// "A minus B, with C added" reads: inside C, solid; else inside B, empty; else inside A, solid;
// else empty. The first rule that fires decides. A chain of any length becomes one list, and only
// side branches become lists of their own, so a change of one leaf reaches the root in a few steps
// however deep the tree was. Lists are cut into gates of 64 rules, one bit each, which a gate of
// gates joins again.

namespace lancer::kernel {

/// A rule of a gate.
struct Slot {
  uint32_t gate = none;
  uint32_t bit = 0;
};

struct GateState {
  uint64_t firing = 0;      ///< The rules that fire.
  uint64_t says_solid = 0;  ///< The rules whose verdict is "solid".
};

struct Gate {
  static constexpr uint32_t width = 64;

  GateState outside_all;  ///< Its state at a point that is in no leaf.
  Slot parent;
  uint32_t first_owner = 0;
  /// It continues its parent's list, and may pass; otherwise it is an operand, and always decides.
  bool is_continuation = false;
};

/// Marks an entry of `owners` that is a leaf and not a gate.
inline constexpr uint32_t leaf_bit = 1U << 31U;

struct Leaf {
  Shape shape;
  Slot slot;
  /// Its materials. `none` on a cutter: those of the solid that is cut.
  uint32_t front = none, back = none;
  uint32_t object = none;
  uint32_t rank = 0;  ///< As `Primitive::rank`.
  /// Which object of the scene it belongs to, where touching glasses share one solid.
  uint32_t body = 0;
  /// Faces closer than this, along their normal, count as one.
  float tolerance = 0;
  /// The most that its curved faces add to that, where the solid has curves made of facets.
  float sag = 0;
};

/// Leaves, gates and owners are numbered within the solid. Gate 0 is the root.
struct Solid {
  uint32_t first_leaf = 0, first_gate = 0, first_owner = 0;
  uint32_t leaf_count = 0;
  /// The first leaves are tested for every ray, being infinite or around everything else.
  uint32_t unlisted_leaves = 0;
  Bvh tree;  ///< Over the other leaves.
  double largest_tolerance = 0;
  /// Grazing rays merge faces as if they came in at this angle, which bounds how far to look.
  double min_cosine = 1;
  bool first_leaf_is_envelope = false;  ///< There is no solid outside leaf 0.
  bool is_clear = false;                ///< Some leaf lets light through.
};

struct SolidArrays {
  std::span<const Solid> solids;
  std::span<const Leaf> leaves;
  std::span<const Gate> gates;
  /// For each rule that says "solid", where to look for the leaf whose matter that is.
  std::span<const uint32_t> owners;
  std::span<const Bvh> mesh_trees;
  std::span<const BvhNode> nodes;
  /// One for each of `mesh_trees`, which is empty if the mesh is a prism.
  std::span<const Prism> prisms;
  std::span<const OutlineRun> outline_runs;
};

}  // namespace lancer::kernel
