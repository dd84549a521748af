#pragma once

#include <vector>

#include "scene/description.h"

namespace lancer::scene {

/// One appearance of an object, with all that it inherits.
struct Placed {
  ObjectId id;
  Affine world_from_object;
  Finish finish;

  Placed child(const Description& scene, ObjectId child_id) const {
    const Object& object = scene.objects[child_id];
    return {child_id, world_from_object * object.parent_from_object, object.finish.within(finish)};
  }
};

inline Placed placed_root(const Description& scene) {
  return Placed{.finish = {Description::default_material, {}}}.child(scene, Description::root);
}

/// Visits `start` and what is under it in file order, without recursion: scenes nest deeply.
/// `enter(placed, object)` returns whether to go into a group; `leave(placed, group)` follows the
/// children of each group that was gone into.
template <class Enter, class Leave>
void traverse(const Description& scene, const Placed& start, Enter enter, Leave leave) {
  struct Level {
    Placed placed;
    const Group* group;
    size_t next_child;
  };
  std::vector<Level> levels;
  const auto visit = [&](const Placed& placed) {
    const Object& object = scene.objects[placed.id];
    const auto* group = std::get_if<Group>(&object.content);
    if (enter(placed, object) && group != nullptr) levels.push_back({placed, group, 0});
  };
  visit(start);
  while (!levels.empty()) {
    Level& level = levels.back();
    if (level.next_child < level.group->children.size()) {
      visit(level.placed.child(scene, level.group->children[level.next_child++]));
    } else {
      leave(level.placed, *level.group);
      levels.pop_back();
    }
  }
}

template <class Enter>
void traverse(const Description& scene, const Placed& start, Enter enter) {
  traverse(scene, start, enter, [](const Placed&, const Group&) {});
}

}  // namespace lancer::scene
