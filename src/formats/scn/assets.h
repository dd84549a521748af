#pragma once

#include <filesystem>
#include <map>

#include "formats/scn/element.h"
#include "scene/description.h"

namespace lancer::scn {

/// Loads the file that an element's `file` attribute names, once however often it is named.
/// A failure is reported at that attribute, and gives an empty id.
class Assets {
 public:
  Assets(std::filesystem::path scene_path, scene::Description& description)
      : scene_path_(std::move(scene_path)), description_(description) {}

  Id<scene::Texture> texture(Element& element);
  Id<scene::Mesh> mesh(Element& element, double crease_angle);

 private:
  template <class T>
  using Cache = std::map<std::pair<std::string, double>, Id<T>>;

  template <class T, class Load>
  Id<T> load_once(Element& element, double variant, Cache<T>& cache, Load load);

  std::filesystem::path scene_path_;
  scene::Description& description_;
  Cache<scene::Texture> textures_;
  Cache<scene::Mesh> meshes_;
};

}  // namespace lancer::scn
