#include "scene/explode.h"

#include "scene/extent.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

/// For each object, whether the shapes under it wear more than one material.
std::vector<bool> find_mixed(const Description& scene) {
  struct Colors {
    Id<Material> first;
    bool has_more = false, subtracts = false;
    size_t children = 0;

    void add(const Colors& child) {
      has_more |= child.has_more || (first && child.first && first != child.first);
      first = first.value_or(child.first);
    }
  };
  std::vector<bool> is_mixed(scene.objects.size());
  std::vector<Colors> open(1);
  const auto enter = [&](const Placed& placed, const Object& object) {
    if (open.back().children++ > 0 && open.back().subtracts) return false;
    if (object.is_shape()) open.back().add({placed.finish.front});
    if (const auto* group = std::get_if<Group>(&object.content))
      open.push_back({.subtracts = group->operation == Operation::subtract});
    return true;
  };
  traverse(scene, placed_root(scene), enter, [&](const Placed& placed, const Group& /*group*/) {
    const Colors whole = open.back();
    open.pop_back();
    open.back().add(whole);
    is_mixed[placed.id.index] = whole.has_more;
  });
  return is_mixed;
}

/// Objects of one group that move together.
struct Part {
  Affine world_from_parent;
  std::vector<ObjectId> objects;
  Bounds bounds;
};

/// A mesh with several materials is read as a run of objects with one name and one frame.
bool is_same_mesh(const Object& a, const Object& b) {
  return std::holds_alternative<Id<Mesh>>(a.content) &&
         std::holds_alternative<Id<Mesh>>(b.content) && a.name == b.name && a.source == b.source &&
         a.parent_from_object == b.parent_from_object;
}

/// A union is one part, unless it has several colours or is the top level of a design.
std::vector<Part> find_parts(const Description& scene) {
  const std::vector<bool> is_mixed = find_mixed(scene);
  const std::vector<Bounds> extents = extents_of_objects(scene);
  std::vector<Part> parts;
  bool is_top = true;
  const auto assembly_of = [&](ObjectId id) -> const Group* {
    const auto* group = std::get_if<Group>(&scene.objects[id].content);
    const bool splits = group != nullptr &&
                        (group->operation == Operation::collection ||
                         (group->operation == Operation::unite && (is_top || is_mixed[id.index])));
    return splits ? group : nullptr;
  };
  for (std::vector pending{placed_root(scene)}; !pending.empty();) {
    const Placed assembly = pending.back();
    pending.pop_back();
    std::vector children = std::get<Group>(scene.objects[assembly.id].content).children;
    std::erase_if(children, [&](ObjectId id) { return extents[id.index].is_empty(); });
    is_top = is_top && children.size() < 2;
    const Object* previous = nullptr;
    for (const ObjectId id : children) {
      const Object& object = scene.objects[id];
      if (assembly_of(id) != nullptr) {
        pending.push_back(assembly.child(scene, id));
        continue;
      }
      if (previous == nullptr || !is_same_mesh(*previous, object))
        parts.push_back({assembly.world_from_object});
      parts.back().objects.push_back(id);
      parts.back().bounds = merge(parts.back().bounds, extents[id.index]);
      previous = &object;
    }
  }
  return parts;
}

}  // namespace

bool explode(Description& scene, double amount) {
  const std::vector<Part> parts = find_parts(scene);
  Bounds whole;
  for (const Part& part : parts) whole = merge(whole, part.bounds);
  for (const Part& part : parts) {
    const Vec3 shift =
        inverse(part.world_from_parent).vector(amount * (part.bounds.center() - whole.center()));
    for (const ObjectId id : part.objects) scene.objects[id].parent_from_object.origin += shift;
  }
  return parts.size() > 1;
}

}  // namespace lancer::scene
