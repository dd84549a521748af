#pragma once

#include <filesystem>
#include <map>

#include "formats/load_options.h"
#include "formats/scn/element.h"

namespace lancer::scn {

struct ModelUse {
  double crease_angle = 0;
  bool keeps_materials = true;
  bool is_operand = false;  ///< A mesh must then stay in one piece, or it would be open.

  friend auto operator<=>(const ModelUse&, const ModelUse&) = default;
};

/// Loads the file that an element's `file` attribute names, once however often it is named.
/// A failure is reported at that attribute, and gives something empty.
class Assets {
 public:
  Assets(std::filesystem::path scene_path, scene::Description& description,
         Diagnostics& diagnostics, const LoadOptions& options)
      : scene_path_(std::move(scene_path)),
        description_(description),
        diagnostics_(diagnostics),
        options_(options) {}

  Id<scene::Texture> texture(Element& element);
  std::shared_ptr<const Bitmap> bitmap(Element& element);
  std::shared_ptr<const scene::Grid> grid(Element& element);
  /// A lone mesh, or a group around all that the model holds.
  scene::Content model(Element& element, const ModelUse& use);

 private:
  template <class T>
  using Cache = std::map<std::pair<std::string, ModelUse>, T>;

  template <class T, class Load>
  T load_once(Element& element, const ModelUse& use, Cache<T>& cache, Load load);

  scene::Description read_apart(const std::filesystem::path& path, const ModelUse& use);

  std::filesystem::path scene_path_;
  scene::Description& description_;
  Diagnostics& diagnostics_;
  const LoadOptions& options_;
  Cache<Id<scene::Texture>> textures_;
  Cache<std::shared_ptr<const Bitmap>> skies_;
  Cache<std::shared_ptr<const scene::Grid>> grids_;
  Cache<scene::Content> models_;
};

}  // namespace lancer::scn
