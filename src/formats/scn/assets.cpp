#include "formats/scn/assets.h"

#include "base/files.h"
#include "formats/mesh/read_mesh.h"

namespace lancer::scn {

template <class T, class Load>
Id<T> Assets::load_once(Element& element, double variant, Cache<T>& cache, Load load) {
  const auto name = element.required_text("file");
  if (!name) return {};
  const auto [entry, is_new] = cache.try_emplace({std::string(*name), variant});
  if (!is_new) return entry->second;
  try {
    const std::filesystem::path path = find_referenced_file(*name, scene_path_);
    description_.files.push_back(path);
    entry->second = load(path);
  } catch (const Error& failure) {
    element.error("file", failure.what());
  }
  return entry->second;
}

Id<scene::Texture> Assets::texture(Element& element) {
  return load_once(element, 0, textures_, [&](const std::filesystem::path& path) {
    return description_.textures.add({path, std::make_shared<Bitmap>(read_bitmap(path))});
  });
}

Id<scene::Mesh> Assets::mesh(Element& element, double crease_angle) {
  return load_once(element, crease_angle, meshes_, [&](const std::filesystem::path& path) {
    return description_.meshes.add(read_mesh(path, crease_angle));
  });
}

}  // namespace lancer::scn
