#pragma once

#include <functional>
#include <map>
#include <utility>

#include "formats/spectra.h"
#include "scene/description.h"

namespace lancer {

/// A colour, times at most one graph of textures.
struct Paint {
  Rgb color = white;
  std::optional<scene::TextureMap> map;
};

inline constexpr Rgb luminance_weights{luminance({1, 0, 0}), luminance({0, 1, 0}),
                                       luminance({0, 0, 1})};

/// Arithmetic on paints. Constants are folded, and all else becomes nodes, so no image is decoded.
class Paints {
 public:
  explicit Paints(scene::Description& description) : description_(description) {}

  scene::Description& description() const { return description_; }
  const TextureImage& image_of(const scene::TextureMap& map) const {
    return *description_.textures[map.texture].image;
  }
  Id<scene::Texture> add_image(Bitmap bitmap);

  /// Nothing for a constant. The paint's colour is not in it.
  Id<scene::TextureMap> add_map(const Paint& paint);
  Paint paint_of(Rgb color, Id<scene::TextureMap> map) const;

  Paint product(const Paint& first, const Paint& second);
  /// The grey of `amount` is the share of the second.
  Paint mix(const Paint& first, const Paint& second, const Paint& amount);
  /// The squares or cubes of `node`, or whatever other pattern it has, in these two paints.
  Paint pattern(scene::TextureMap node, const Paint& first, const Paint& second);
  /// The weighted sum of its channels, with no alpha.
  Paint grey_of(const Paint& paint, Rgb weights = grey(1.0F / 3));
  /// A smooth function of a grey paint.
  Paint curve(const Paint& paint, const std::function<float(float)>& function);

  /// It decodes the images, and takes them for independent.
  Rgb mean(const Paint& paint);

  /// Past the limits on a graph, a part of it is replaced by its mean. Readers warn of that.
  void note_simplified() { is_simplified_ = true; }
  bool take_simplified() { return std::exchange(is_simplified_, false); }
  static constexpr const char* simplified_warning =
      "textures or mixes that nest so deeply are approximated by simpler ones";

 private:
  struct Extent {
    int nodes = 0, depth = 0;
  };
  Extent extent(const scene::TextureMap& node) const;
  Extent extent(const scene::TextureInput& input) const;
  scene::TextureInput input(const Paint& paint);
  Paint within_limits(scene::TextureMap node);
  Rgb mean(const scene::TextureMap& node);
  Rgb mean(const scene::TextureInput& input) { return mean(paint_of(input.color, input.map)); }

  scene::Description& description_;
  std::map<std::pair<Id<scene::Texture>, bool>, Rgba> means_;
  bool is_simplified_ = false;
};

}  // namespace lancer
