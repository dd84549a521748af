#include "compile/csg/solids.h"

#include "base/overloaded.h"
#include "compile/bvh/builder.h"
#include "compile/csg/rules.h"
#include "kernel/geometry/csg/gates.h"

namespace lancer::compile {
namespace {

using kernel::Gate;
using kernel::none;

/// With so few leaves, testing them all is quicker than going through a box.
constexpr size_t few_leaves = 3;
/// A mesh's corners are floats, and often were in its file too.
constexpr double mesh_precision = 2e-7;

/// The length that the sag of facets on an exact shape would be a share of; 0 if it has no curve.
/// A flattened shape counts by its thickness, so that it is not taken for a sliver itself.
double curve_radius(const scene::Object& object, const Affine& frame) {
  const double across = std::min(length(frame.x), length(frame.y));
  const double least = std::min(across, length(frame.z));
  const auto of_cone = [&](scene::Cone cone) {
    const double lean =
        std::atan2(across * (cone.top_radius - cone.bottom_radius), length(frame.z) * cone.height);
    return across * std::max(cone.bottom_radius, cone.top_radius) * std::cos(lean);
  };
  return std::visit(Overloaded{[&](scene::Sphere sphere) { return least * sphere.radius; }, of_cone,
                               [&](scene::Torus torus) { return least * torus.tube_radius; },
                               [](const auto&) { return 0.0; }},
                    object.content);
}

class SolidWriter {
 public:
  SolidWriter(const scene::Description& scene, const BooleanTree& tree, MeshStore& meshes,
              Geometry& geometry)
      : scene_(scene),
        tree_(tree),
        meshes_(meshes),
        geometry_(geometry),
        handles_(tree.root() + 1, none) {}

  kernel::Solid write() {
    kernel::Solid solid{.first_leaf = static_cast<uint32_t>(geometry_.leaves.size()),
                        .first_gate = static_cast<uint32_t>(geometry_.gates.size()),
                        .first_owner = static_cast<uint32_t>(geometry_.owners.size()),
                        .min_cosine = std::sqrt(scene_.precision),
                        .is_clear = tree_[tree_.root()].optics.is_clear};
    const std::vector<Rule> root_rules = rules_for(tree_, tree_.root());
    add_leaves(find_envelope(tree_, root_rules), solid);
    first_leaf_ = solid.first_leaf;

    gates_.emplace_back();
    fill_list(0, root_rules);
    while (!unwritten_.empty()) {
      const uint32_t node = unwritten_.back();
      unwritten_.pop_back();
      fill_list(handles_[node], rules_for(tree_, node));
    }
    geometry_.gates.insert(geometry_.gates.end(), gates_.begin(), gates_.end());
    geometry_.owners.insert(geometry_.owners.end(), owners_.begin(), owners_.end());
    geometry_.max_gates = std::max(geometry_.max_gates, gates_.size());
    return solid;
  }

 private:
  void add_leaves(uint32_t envelope, kernel::Solid& solid) {
    std::vector<uint32_t> nodes;
    if (envelope != none) nodes.push_back(envelope);
    for (uint32_t node = 0; node <= tree_.root(); ++node) {
      if (tree_[node].is_leaf() && node != envelope && !tree_.context(node).is_empty())
        nodes.push_back(node);
    }
    const auto listed = std::ranges::stable_partition(nodes, [&](uint32_t node) {
      return node == envelope || nodes.size() <= few_leaves || tree_.context(node).is_infinite();
    });
    solid.unlisted_leaves = static_cast<uint32_t>(nodes.size() - listed.size());
    solid.leaf_count = static_cast<uint32_t>(nodes.size());
    solid.first_leaf_is_envelope = envelope != none;

    for (const uint32_t node : nodes) {
      largest_sag_ = std::max(largest_sag_, mesh_sag(node));
      emits_ = emits_ || scene_.emits(tree_.operand(tree_[node]).placed.finish);
    }
    for (uint32_t i = 0; i < nodes.size(); ++i) {
      handles_[nodes[i]] = i | kernel::leaf_bit;
      const kernel::Leaf& leaf = geometry_.leaves.emplace_back(leaf_for(nodes[i]));
      solid.largest_tolerance =
          std::max(solid.largest_tolerance, double{leaf.tolerance} + leaf.sag);
    }
    std::vector<BvhItem> boxes;
    boxes.reserve(listed.size());
    for (const uint32_t node : listed) {
      boxes.push_back(
          {grow(tree_.context(node), solid.largest_tolerance), handles_[node] & ~kernel::leaf_bit});
    }
    solid.tree = build_bvh(boxes, geometry_.nodes);
  }

  double tolerance_of(uint32_t node) const {
    const BooleanTree::Operand& operand = tree_.operand(tree_[node]);
    const Vec3 origin = operand.placed.world_from_object.origin;
    const Bounds& bounds = tree_[node].bounds;
    const Bounds& context = tree_.context(node);
    // The size that counts is that of the part that matters: a vast cutter must not blur a small
    // model. No sheet is so thin that its own two faces are flush.
    const double size =
        context.is_infinite()
            ? length(origin)
            : std::max(context.diagonal(), max_magnitude(context.center() - operand.anchor));
    const double of_file = std::min(scene_.precision * size, min_component(bounds.size()) / 4);
    const double of_doubles = 1e-13 * (bounds.is_infinite() ? length(origin) : bounds.magnitude());
    const double of_floats = std::holds_alternative<Id<scene::Mesh>>(tree_.object(operand).content)
                                 ? bounds.diagonal() + length(bounds.center() - origin)
                                 : 0;
    return std::max(of_file + of_doubles, mesh_precision * of_floats);
  }

  double mesh_sag(uint32_t node) const {
    const BooleanTree::Operand& operand = tree_.operand(tree_[node]);
    const auto* mesh = std::get_if<Id<scene::Mesh>>(&tree_.object(operand).content);
    if (mesh == nullptr) return 0;
    const Affine& frame = operand.placed.world_from_object;
    return scene_.meshes[*mesh].sag *
           max_component(Vec3{length(frame.x), length(frame.y), length(frame.z)});
  }

  /// That of the facets that may have been drawn to meet it: a small curve has small ones.
  double exact_sag(const scene::Object& object, const Affine& frame) const {
    constexpr double deepest_share = 1e-3;
    return std::min(largest_sag_, deepest_share * curve_radius(object, frame));
  }

  kernel::Leaf leaf_for(uint32_t node) {
    const BooleanTree::Operand& operand = tree_.operand(tree_[node]);
    const auto& [id, frame, finish] = operand.placed;
    const scene::Object& object = tree_.object(operand);
    const auto* mesh = std::get_if<Id<scene::Mesh>>(&object.content);
    const double sag = mesh != nullptr ? mesh_sag(node) : exact_sag(object, frame);
    return {.shape = mesh != nullptr ? meshes_.operand(*mesh, frame, emits_)
                                     : analytic_shape(object, frame, true),
            .front = finish.front.index,
            .back = finish.back.value_or(finish.front).index,
            .object = id.index,
            .rank = rank_of(tree_[node]),
            .body = operand.body,
            .tolerance = static_cast<float>(tolerance_of(node)),
            .sag = static_cast<float>(sag)};
  }

  void fill_list(uint32_t gate, const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) {
      if (rule.node == none || tree_[rule.node].is_leaf()) continue;
      handles_[rule.node] = static_cast<uint32_t>(gates_.size());
      gates_.emplace_back();
      unwritten_.push_back(rule.node);
    }
    fill_gate(gate, rules);
  }

  /// A list that is too long for one gate is shared among gates that continue each other.
  void fill_gate(uint32_t gate, std::span<const Rule> rules) {
    size_t share = 1;
    while (share * Gate::width < rules.size()) share *= Gate::width;
    const auto count = static_cast<uint32_t>((rules.size() + share - 1) / share);
    const auto first_owner = static_cast<uint32_t>(owners_.size());
    owners_.resize(first_owner + count, none);
    kernel::GateState state;
    for (uint32_t bit = 0; bit < count; ++bit) {
      const std::span<const Rule> rest = rules.subspan(bit * share);
      const Entry entry = share == 1
                              ? wire(rest[0], {gate, bit})
                              : continuation(rest.first(std::min(share, rest.size())), {gate, bit});
      state.firing |= static_cast<uint64_t>(entry.fires) << bit;
      state.says_solid |= static_cast<uint64_t>(entry.says_solid) << bit;
      owners_[first_owner + bit] = entry.owner;
    }
    gates_[gate].outside_all = state;
    gates_[gate].first_owner = first_owner;
  }

  /// A bit of a gate, at a point that is in no leaf.
  struct Entry {
    bool fires, says_solid;
    uint32_t owner;
  };

  Entry wire(const Rule& rule, kernel::Slot slot) {
    if (rule.node != none && tree_[rule.node].is_leaf()) {
      geometry_.leaves[first_leaf_ + (handles_[rule.node] & ~kernel::leaf_bit)].slot = slot;
    } else if (rule.node != none) {
      gates_[handles_[rule.node]].parent = slot;
    }
    return {!rule.fires_inside, rule.says_solid, rule.says_solid ? handles_[rule.owner] : none};
  }

  Entry continuation(std::span<const Rule> rules, kernel::Slot slot) {
    const auto gate = static_cast<uint32_t>(gates_.size());
    gates_.push_back({.parent = slot, .is_continuation = true});
    fill_gate(gate, rules);
    const kernel::Verdict verdict = kernel::verdict(gates_[gate].outside_all);
    return {verdict != kernel::Verdict::pass, verdict == kernel::Verdict::solid, gate};
  }

  const scene::Description& scene_;
  const BooleanTree& tree_;
  MeshStore& meshes_;
  Geometry& geometry_;
  /// For each node that a rule asks about: its gate, or its leaf with `leaf_bit`.
  std::vector<uint32_t> handles_;
  std::vector<uint32_t> unwritten_;
  std::vector<Gate> gates_;
  std::vector<uint32_t> owners_;
  uint32_t first_leaf_ = 0;
  double largest_sag_ = 0;
  bool emits_ = false;  ///< Then each triangle is a light of its own.
};

}  // namespace

uint32_t add_solid(const scene::Description& scene, const BooleanTree& tree, MeshStore& meshes,
                   Geometry& geometry) {
  geometry.solids.push_back(SolidWriter(scene, tree, meshes, geometry).write());
  return static_cast<uint32_t>(geometry.solids.size() - 1);
}

}  // namespace lancer::compile
