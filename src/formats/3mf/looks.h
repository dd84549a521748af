#pragma once

#include "formats/3mf/model_part.h"
#include "scene/description.h"

namespace lancer::three_mf {

/// What a triangle's property comes to.
struct Look {
  uint32_t style = 0;  ///< All that is not one of the next two. 0 is plain plastic.
  std::array<Rgb, 3> colors{white, white, white};
  std::optional<std::array<Vec2f, 3>> uvs;
};

/// Turns the properties of a package's parts into materials. Every failure is an `Error`.
class Looks {
 public:
  Looks(const Package& package, scene::Description& scene) : package_(package), scene_(scene) {}

  Look look_of(const ModelPart& part, const Property& property);

  /// With no `color`, the mesh's own are used, in sRGB. Empty for what is unpainted.
  Id<scene::Material> material(uint32_t style, std::optional<Rgb> color, bool is_closed);

  /// Whether some layers of images could not be kept.
  bool has_lost_layers() const { return has_lost_layers_; }
  /// Whether a triangle named a property group that does not exist.
  bool has_lost_groups() const { return has_lost_groups_; }

 private:
  /// One of the groups that a property stacks.
  struct Layer {
    const Texture* texture = nullptr;
    std::array<Vec2f, 3> uvs;
    std::array<Rgba, 3> colors;
    bool multiplies = false;
  };
  struct StyleKey {
    const Display* display = nullptr;
    float alpha = 1;
    /// Where any layer is an image: each one's image or colour, and whether it multiplies.
    std::vector<std::tuple<const Texture*, std::array<float, 4>, bool>> layers;
    friend auto operator<=>(const StyleKey&, const StyleKey&) = default;
  };

  void add_layer(const ModelPart& part, const Property& property, bool multiplies, StyleKey& key);
  void keep_one_chart(Look& look);
  scene::Material style_of(const ModelPart& part, const StyleKey& key);
  /// `texels` has one for each layer that is an image.
  static Rgba stacked_color(std::span<const Layer> layers, std::span<const Rgba> texels);
  void add_layered_maps(scene::Material& material);
  Id<scene::Texture> image(const Texture& texture);

  const Package& package_;
  scene::Description& scene_;
  std::vector<Layer> layers_;
  std::vector<scene::Material> styles_{scene::plastic(white)};
  std::map<StyleKey, uint32_t> style_of_key_{{StyleKey{}, 0}};
  std::map<std::tuple<uint32_t, float, float, float, bool>, Id<scene::Material>> materials_;
  std::map<std::string, Id<scene::Texture>> images_;
  double baked_texels_ = 0;
  bool has_lost_layers_ = false, has_lost_groups_ = false;
};

}  // namespace lancer::three_mf
