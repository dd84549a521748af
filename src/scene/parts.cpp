#include "scene/parts.h"

#include <fnmatch.h>

#include "base/text.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

/// `takes(placed, object)` chooses an object with all that is under it.
template <class Takes>
std::vector<ObjectId> chosen_shapes(const Description& scene, Takes takes) {
  struct Open {
    bool is_taken = false, subtracts = false;
    size_t children = 0;
  };
  std::vector<ObjectId> shapes;
  std::vector<Open> open(1);
  const auto enter = [&](const Placed& placed, const Object& object) {
    if (open.back().children++ > 0 && open.back().subtracts) return false;
    const bool is_taken = open.back().is_taken || takes(placed, object);
    if (const auto* group = std::get_if<Group>(&object.content))
      open.push_back({is_taken, group->operation == Operation::subtract});
    if (is_taken && object.is_shape()) shapes.push_back(placed.id);
    return true;
  };
  traverse(scene, placed_root(scene), enter,
           [&](const Placed& /*placed*/, const Group& /*group*/) { open.pop_back(); });
  return shapes;
}

}  // namespace

void unshare_objects(Description& scene) {
  const Description& seen = scene;
  std::vector<bool> is_placed(scene.objects.size());
  for (std::vector pending{Description::root}; !pending.empty();) {
    const ObjectId parent = pending.back();
    pending.pop_back();
    const auto* group = std::get_if<Group>(&seen.objects[parent].content);
    if (group == nullptr) continue;
    const std::vector<ObjectId> children = group->children;
    for (size_t i = 0; i < children.size(); ++i) {
      ObjectId child = children[i];
      if (is_placed[child.index]) {
        child = scene.objects.add(seen.objects[child]);
        std::get<Group>(scene.objects[parent].content).children[i] = child;
      } else {
        is_placed[child.index] = true;
      }
      is_placed.resize(scene.objects.size(), true);
      pending.push_back(child);
    }
  }
}

std::vector<ObjectId> shapes_named(const Description& scene, const std::string& pattern) {
  if (pattern.empty()) return {};
  return chosen_shapes(scene, [&](const Placed& /*placed*/, const Object& object) {
    return !object.name.empty() &&
           (equal_ignoring_case(trim(object.name), pattern) ||
            fnmatch(pattern.c_str(), object.name.c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0);
  });
}

std::vector<ObjectId> shapes_wearing(const Description& scene,
                                     const std::set<Id<Material>>& materials) {
  return chosen_shapes(scene, [&](const Placed& placed, const Object& object) {
    return object.is_shape() && materials.contains(placed.finish.front);
  });
}

bool has_visible_shape(const Description& scene) {
  return !chosen_shapes(scene, [](const Placed&, const Object&) { return true; }).empty();
}

std::vector<std::string> part_names(const Description& scene) {
  std::vector<std::string> names;
  std::set<std::string_view> seen{""};
  for (const Object& object : scene.objects) {
    if (seen.insert(object.name).second) names.push_back(object.name);
  }
  return names;
}

std::vector<Finish> worn_finishes(const Description& scene) {
  std::vector<Finish> finishes(scene.objects.size());
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& /*object*/) {
    finishes[placed.id.index] = placed.finish;
    return true;
  });
  return finishes;
}

}  // namespace lancer::scene
