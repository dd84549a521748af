#include "formats/scn/assets.h"

#include <fmt/format.h>

#include "base/references.h"
#include "formats/model.h"
#include "formats/vol.h"
#include "scene/graft.h"

namespace lancer::scn {
namespace {

bool is_bare(const ModelUse& use) { return use.is_operand || !use.keeps_materials; }

}  // namespace

template <class T, class Load>
T Assets::load_once(Element& element, const ModelUse& use, Cache<T>& cache, Load load) {
  const auto name = element.required_text("file");
  if (!name) return {};
  const auto [entry, is_new] = cache.try_emplace({std::string(*name), use});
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
  return load_once(element, {}, textures_, [&](const std::filesystem::path& path) {
    return description_.textures.add({path, TextureImage::open(path)});
  });
}

std::shared_ptr<const Bitmap> Assets::bitmap(Element& element) {
  return load_once(element, {}, skies_, [&](const std::filesystem::path& path) {
    // A sky is always held. It is listed as a texture so that a saved scene finds its file.
    const TextureImage::Shared image = TextureImage::of(as_texture(read_bitmap(path)));
    description_.textures.add({path, image});
    return image->bitmap();
  });
}

std::shared_ptr<const scene::Grid> Assets::grid(Element& element) {
  return load_once(element, {}, grids_, [](const std::filesystem::path& path) {
    return std::make_shared<const scene::Grid>(read_grid(path));
  });
}

/// The scene's own errors must not count against the model.
scene::Description Assets::read_apart(const std::filesystem::path& path, const ModelUse& use) {
  Diagnostics own;
  try {
    scene::Description model =
        read_model(path, own, options_, MeshUse{use.crease_angle, is_bare(use)}).description;
    diagnostics_.add_all(own);
    return model;
  } catch (const Error&) {
    diagnostics_.add_all(own);
    throw;
  }
}

scene::Content Assets::model(Element& element, const ModelUse& use) {
  return load_once(element, use, models_, [&](const std::filesystem::path& path) -> scene::Content {
    if (!is_model_file(path)) throw Error(fmt::format("a Mesh is a {} file", model_extensions));
    scene::Description model = read_apart(path, use);
    if (is_mesh_file(path) && model.meshes.size() == 1 && model.materials.size() == 1) {
      description_.files.insert(description_.files.end(), model.files.begin() + 1,
                                model.files.end());
      return description_.meshes.add(std::move(model.meshes[{0}]));
    }
    return scene::Group{.children = {graft(std::move(model), description_,
                                           {element.offset(), use.keeps_materials})}};
  });
}

}  // namespace lancer::scn
