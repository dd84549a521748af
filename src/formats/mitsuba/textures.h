#pragma once

#include "formats/mitsuba/plugin.h"
#include "formats/paint.h"

namespace lancer::mitsuba {

/// A paint, which a mesh's colours may multiply too.
struct Texture : Paint {
  bool has_vertex_colors = false;
};

class Textures {
 public:
  explicit Textures(scene::Description& description) : paints_(description) {}

  Paints& paints() { return paints_; }

  /// A property that may be a constant or a texture.
  Texture color(const Plugin& owner, std::string_view name, float otherwise,
                ColorUse use = ColorUse::reflectance);
  /// The same for a number, which is a colour's luminance. The result is grey, and has no alpha.
  Paint scalar(const Plugin& owner, std::string_view name, float otherwise);
  /// The same where Lancer has no map: an image is replaced by its mean, with a warning.
  Rgb constant(const Plugin& owner, std::string_view name, float otherwise,
               ColorUse use = ColorUse::reflectance);

  Texture read(const Element& element, ColorUse use = ColorUse::reflectance);
  Paint read_scalar(const Element& element);
  /// The image of a plugin's "filename". A file is only loaded once.
  Id<scene::Texture> load(const Plugin& plugin);

 private:
  Texture translate(const Plugin& plugin, ColorUse use);
  Paint image(const Plugin& plugin);
  void read_encoding(const Plugin& plugin, scene::TextureMap& map);
  Paint checkerboard(const Plugin& plugin, ColorUse use);
  Texture product(const Plugin& plugin, ColorUse use);

  Paints paints_;
  std::map<std::pair<const Element*, ColorUse>, Texture> by_element_;
  std::map<const Element*, Paint> scalars_;
  std::map<std::filesystem::path, Id<scene::Texture>> by_path_;
};

}  // namespace lancer::mitsuba
