#include "live/material_binding.h"

#include <map>
#include <set>
#include <utility>

#include "compile/geometry/shapes.h"
#include "formats/scn/definitions.h"

namespace lancer::live {
namespace {

using scene::Description;
using scene::Material;
using scene::Object;
using scene::ObjectId;

constexpr uint32_t max_objects_to_separate = 50'000;

Id<Material> copy_of(Description& scene, Id<Material> id) {
  return scene.materials.add(std::as_const(scene).materials[id]);
}

/// Shapes and whole booleans that inherit no material wherever they are placed.
std::vector<ObjectId> bare_objects(const Description& scene) {
  std::map<ObjectId, bool> is_bare;
  int open_booleans = 0;
  const auto is_boolean = [](const scene::Group* group) {
    return group != nullptr && group->operation != scene::Operation::collection;
  };
  const auto enter = [&](const scene::Placed& placed, const Object& object) {
    const bool opens = is_boolean(std::get_if<scene::Group>(&object.content));
    if (opens || object.is_shape()) {
      is_bare.try_emplace(placed.id, true).first->second &=
          open_booleans == 0 && placed.finish == scene::Finish{Description::default_material};
    }
    open_booleans += opens ? 1 : 0;
    return true;
  };
  traverse(scene, placed_root(scene), enter,
           [&](const scene::Placed& /*placed*/, const scene::Group& group) {
             open_booleans -= is_boolean(&group) ? 1 : 0;
           });
  std::vector<ObjectId> bare;
  for (const auto& [id, always] : is_bare) {
    if (always) bare.push_back(id);
  }
  return bare;
}

}  // namespace

void separate_materials(Description& scene) {
  if (!scene.is_lab_scene || scene.objects.size() > max_objects_to_separate) return;
  std::set<Id<Material>> named;
  for (const Object& object : scene.objects) {
    if (object.is_imported || scn::defines_material(object))
      named.insert({object.finish.front, object.finish.back});
  }
  std::set<Id<Material>> taken;
  for (uint32_t i = 0; i < scene.objects.size(); ++i) {
    scene::Finish& finish = scene.objects[{i}].finish;
    for (Id<Material>* side : {&finish.front, &finish.back}) {
      if (*side && !named.contains(*side) && !taken.insert(*side).second)
        *side = copy_of(scene, *side);
    }
  }
  for (const ObjectId id : bare_objects(scene))
    scene.objects[id].finish.front = copy_of(scene, Description::default_material);
}

MaterialBinding material_binding(const Description& scene, const ObjectPath& path) {
  MaterialBinding binding{Description::default_material};
  for (const ObjectId id : path) {
    if (const Id<Material> front = scene.objects[id].finish.front) binding = {front, id};
  }
  binding.owner_count = std::ranges::count_if(scene.objects, [&](const Object& object) {
    return object.finish.front == binding.material && !scn::defines_material(object);
  });
  return binding;
}

Id<Material> give_own_material(Description& scene, const ObjectPath& path) {
  scene::Finish finish = place(scene, path).finish;
  finish.front = copy_of(scene, finish.front);
  scene.objects[path.back()].finish = finish;
  return finish.front;
}

}  // namespace lancer::live
