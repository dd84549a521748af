#include "scene/graft.h"

namespace lancer::scene {
namespace {

/// Says where the items of a table have gone.
template <class T>
struct Shift {
  uint32_t by = 0;
  Id<T> operator()(Id<T> id) const { return id ? Id<T>{id.index + by} : id; }
};

template <class T, class Adjust>
Shift<T> move_all(Table<T>& from, Table<T>& to, Adjust adjust) {
  const Shift<T> shift{to.size()};
  for (uint32_t i = 0; i < from.size(); ++i) adjust(to[to.add(std::move(from[{i}]))]);
  return shift;
}

template <class T>
Shift<T> move_all(Table<T>& from, Table<T>& to) {
  return move_all(from, to, [](T& /*item*/) {});
}

/// Validation has bounded the depth of textures and of mixes.
Id<TextureMap> imported_map(const Description& from, Id<TextureMap> id, Description& to) {
  if (!id) return id;
  TextureMap map = from.texture_maps[id];
  if (map.texture) map.texture = to.textures.add(from.textures[map.texture]);
  for (const auto input : all_inputs) (map.*input).map = imported_map(from, (map.*input).map, to);
  return to.texture_maps.add(std::move(map));
}

}  // namespace

Material imported_material(const Description& from, Id<Material> id, Description& to) {
  Material material = from.materials[id];
  for_each_map(material, [&](Id<TextureMap>& map) { map = imported_map(from, map, to); });
  for (Id<Material>* part : {&material.mix.first, &material.mix.second}) {
    if (*part) *part = to.materials.add(imported_material(from, *part, to));
  }
  if (material.conductor)
    material.conductor = to.conductors.add(from.conductors[material.conductor]);
  return material;
}

ObjectId graft(Description model, Description& scene, const GraftOptions& options) {
  const auto meshes = move_all(model.meshes, scene.meshes);
  const auto lights = move_all(model.lights, scene.lights);
  const auto textures = move_all(model.textures, scene.textures);
  const auto conductors = move_all(model.conductors, scene.conductors);
  const Shift<TextureMap> maps{scene.texture_maps.size()};
  move_all(model.texture_maps, scene.texture_maps, [&](TextureMap& map) {
    map.texture = textures(map.texture);
    for (const auto input : all_inputs) (map.*input).map = maps((map.*input).map);
  });
  const Shift<Material> materials{scene.materials.size()};
  move_all(model.materials, scene.materials, [&](Material& material) {
    for_each_map(material, [&](Id<TextureMap>& map) { map = maps(map); });
    material.mix.first = materials(material.mix.first);
    material.mix.second = materials(material.mix.second);
    material.conductor = conductors(material.conductor);
  });
  const Shift<Object> objects{scene.objects.size()};
  move_all(model.objects, scene.objects, [&](Object& object) {
    if (auto* group = std::get_if<Group>(&object.content))
      std::ranges::transform(group->children, group->children.begin(), objects);
    if (auto* mesh = std::get_if<Id<Mesh>>(&object.content)) *mesh = meshes(*mesh);
    if (auto* light = std::get_if<Id<Light>>(&object.content)) *light = lights(*light);
    if (std::holds_alternative<Id<Camera>>(object.content)) object.content = Group{};
    object.finish = options.keeps_materials
                        ? Finish{materials(object.finish.front), materials(object.finish.back)}
                        : Finish{};
    object.source = options.source;
    object.is_imported = true;
  });
  for (const auto& [rig, first_object, first_mesh] : model.rigs)
    scene.rigs.push_back({rig, first_object + objects.by, first_mesh + meshes.by});
  scene.reads_time |= model.reads_time;
  scene.precision = std::max(scene.precision, model.precision);
  scene.files.insert(scene.files.end(), model.files.begin(), model.files.end());
  return objects(Description::root);
}

}  // namespace lancer::scene
