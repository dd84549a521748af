#include "formats/openscad/objects.h"

#include <ranges>

#include "formats/openscad/extrude.h"
#include "formats/openscad/palette.h"
#include "formats/openscad/primitives.h"

namespace lancer::openscad {
namespace {

using scene::Operation;

/// A statement to add, with what it takes from those around it. Statements of one child make no
/// object of their own, so their frames and colours gather here.
struct Task {
  const Node* node;
  scene::ObjectId parent;
  Affine frame;
  Id<scene::Material> material;
  double height = 0;        ///< What flat statements are raised to.
  bool is_painted = false;  ///< The outer colour wins, and none comes through an extrusion.
  bool is_in_cut = false;
};

bool is_flattening(const Affine& frame) {
  return std::abs(determinant(frame)) <=
         1e-12 * length(frame.x) * length(frame.y) * length(frame.z);
}

Operation operation_of(Kind kind) {
  if (kind == Kind::difference) return Operation::subtract;
  return kind == Kind::intersection ? Operation::intersect : Operation::unite;
}

class ObjectMaker {
 public:
  ObjectMaker(Bodies& bodies, scene::Description& scene)
      : bodies_(bodies), facets_(bodies.facets()), scene_(scene), palette_(scene) {}

  Objects make(const Node& root) && {
    constexpr double plate_thickness = 0.01;
    Task first{&root, scene::Description::root};
    if (root.dimension == Dimension::flat)
      first.height =
          plate_thickness * max_component(bounds_of(bodies_.outlines().region(root)).size());
    if (root.dimension == Dimension::solid || first.height > 0) pending_.push_back(first);
    while (!pending_.empty()) {
      const Task task = pending_.back();
      pending_.pop_back();
      add_statement(task);
    }
    return std::move(objects_);
  }

 private:
  void add_statement(const Task& task) {
    const Node& node = *task.node;
    if (is_union(node.kind) || is_cut(node.kind) || is_boolean_of_prisms(node)) {
      add_group(task);
    } else if (is_exact_primitive(node)) {
      add_exact(task, exact_shape(node, task.height));
    } else if (const std::optional<ExactShape> torus = exact_torus(node)) {
      add_exact(task, torus);
    } else {
      objects_.orders.push_back({add(task, nothing()), &node, task.height, task.is_in_cut});
    }
  }

  /// A prism over a boolean is the boolean of prisms, and those of squares and circles are exact.
  /// With other outlines one mesh is quicker to trace, unless it has very many holes to cut.
  bool is_boolean_of_prisms(const Node& node) const {
    constexpr uint32_t many_circles = 100;
    if (node.kind != Kind::linear_extrude || !Extrusion::of(node).is_prism()) return false;
    uint32_t circles = 0;
    for (const Node* child : node.children) circles += child->circles;
    return circles > many_circles || (std::ranges::all_of(node.children, &Node::is_compass_work) &&
                                      (circles == 0 || facets_.fine > 0));
  }

  bool is_exact_primitive(const Node& node) const {
    const bool is_curved =
        node.kind == Kind::sphere || node.kind == Kind::cylinder || node.kind == Kind::circle;
    return is_curved ? facets_.smooths(node) : node.kind == Kind::cube || node.kind == Kind::square;
  }

  std::optional<ExactShape> exact_torus(const Node& node) const {
    return node.kind == Kind::rotate_extrude && facets_.fine > 0 ? as_torus(node) : std::nullopt;
  }

  void add_group(Task task) {
    const Node& node = *task.node;
    Affine own_frame = bodies_.frame(node);
    if (node.kind == Kind::linear_extrude) {
      const Extrusion extrusion = Extrusion::of(node);
      own_frame = extrusion.is_empty()
                      ? scaling({})
                      : Affine{.z = extrusion.rise / extrusion.rise.z, .origin = extrusion.base};
      own_frame.z.z = 1;
      task.height = extrusion.rise.z;
      task.is_painted = true;
    } else if (node.kind == Kind::color && !task.is_painted) {
      task.material = palette_.material_of(node);
      task.is_painted = has_hue(node);
    }
    if (is_flattening(own_frame)) {
      add(task, nothing());
      return;
    }
    task.frame = task.frame * own_frame;
    if (node.children.size() > 1) {
      task.parent = add(task, scene::Group{operation_of(node.kind)});
      task.frame = {};
      task.material = {};
      task.is_in_cut = task.is_in_cut || is_cut(node.kind);
    }
    for (const Node* child : std::views::reverse(node.children)) {
      task.node = child;
      pending_.push_back(task);
    }
  }

  void add_exact(Task task, const std::optional<ExactShape>& shape) {
    const Affine frame = task.frame;
    if (shape) task.frame = frame * shape->frame;
    const scene::ObjectId object = add(task, shape ? shape->content : nothing());
    if (shape && !std::holds_alternative<scene::Box>(shape->content))
      objects_.curves.push_back({{object, task.node, task.height, task.is_in_cut}, frame});
  }

  /// An empty operand still counts: it empties an intersection.
  static scene::Content nothing() { return scene::Group{Operation::unite}; }

  scene::ObjectId add(const Task& task, scene::Content content) {
    const bool is_plain_union = is_union(task.node->kind) && task.node->kind != Kind::group;
    return scene_.add({.content = std::move(content),
                       .parent_from_object = task.frame,
                       .finish = {task.material},
                       .name = std::string(is_plain_union ? "union" : task.node->name),
                       .source = task.node->source},
                      task.parent);
  }

  Bodies& bodies_;
  Facets facets_;
  scene::Description& scene_;
  Palette palette_;
  std::vector<Task> pending_;
  Objects objects_;
};

}  // namespace

Objects add_objects(const Node& root, Bodies& bodies, scene::Description& scene) {
  return ObjectMaker(bodies, scene).make(root);
}

}  // namespace lancer::openscad
