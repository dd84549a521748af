#pragma once

#include <span>
#include <vector>

#include "compile/geometry/shapes.h"
#include "scene/traverse.h"

namespace lancer::compile {

/// A boolean with its frames and materials resolved, its empty branches dropped and its bounds
/// known. A node comes after its children.
class BooleanTree {
 public:
  static constexpr uint32_t nothing = kernel::none;

  struct Operand {
    /// Its finish has no front if it is a cutter that takes the material of what it cuts.
    /// It has no id if it is the half-space of a section.
    scene::Placed placed;
    uint32_t body = 0;
    /// The origin of the outermost cut that it is in, or else of its body. The numbers that place
    /// it among its neighbours are measured from here, and so are their rounding errors.
    Vec3 anchor;
  };

  struct Node {
    scene::Operation operation = scene::Operation::unite;
    std::vector<uint32_t> children;
    uint32_t operand = nothing;  ///< Set for a leaf.
    uint32_t leaf_count = 1;
    /// Outside this the node is empty, even if every cutter is left out.
    Bounds bounds;
    /// Smaller where a cutter takes off a whole end. Only good for culling the whole solid.
    Bounds tight_bounds;
    Optics optics;

    bool is_leaf() const { return operand != nothing; }
  };

  /// The union of `bodies`, less the half-space below `section_plane` if there is one.
  BooleanTree(const scene::Description& scene, const ShapeBounds& shape_bounds,
              std::span<const scene::Placed> bodies, const Affine* section_plane);

  uint32_t root() const { return root_; }
  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  const Operand& operand(const Node& leaf) const { return operands_[leaf.operand]; }
  const scene::Object& object(const Operand& operand) const;

  /// The part of a node's bounds in which it can matter to the root. Empty: it never does.
  const Bounds& context(uint32_t node) const { return contexts_[node]; }

 private:
  uint32_t add_body(const scene::Placed& body, uint32_t number);
  uint32_t add_leaf(const Operand& operand);
  uint32_t combine(scene::Operation operation, std::vector<uint32_t> children);
  void set_bounds(Node& node) const;
  std::optional<HalfSpace> as_half_space(const Node& node) const;
  Bounds without(const Bounds& bounds, const Node& cutter) const;
  void find_contexts();

  const scene::Description& scene_;
  const ShapeBounds& shape_bounds_;
  std::vector<Operand> operands_;
  std::vector<Node> nodes_;
  std::vector<Bounds> contexts_;
  uint32_t root_ = nothing;
};

}  // namespace lancer::compile
