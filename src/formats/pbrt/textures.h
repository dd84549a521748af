#pragma once

#include <map>
#include <string>

#include "formats/pbrt/parameters.h"
#include "scene/description.h"

namespace lancer::pbrt {

/// What pbrt's graphs of textures come down to: a colour, times at most one image.
struct Paint {
  Rgb color = white;
  std::optional<scene::TextureMap> map;
};

class Textures {
 public:
  explicit Textures(scene::Description& description) : description_(description) {}

  void define(std::string_view name, Parameters& parameters);

  /// A parameter that may be a constant or name a texture.
  std::optional<Paint> paint(Parameters& parameters, std::string_view name);
  /// The same where Lancer has no map: an image is replaced by its mean, with a warning.
  std::optional<Rgb> constant(Parameters& parameters, std::string_view name);

  /// Loads an image once, however often it is named.
  Id<scene::Texture> load(const Tokens& tokens, const Token& name);

 private:
  Paint image(Parameters& parameters);
  Paint checkerboard(Parameters& parameters);
  Paint product(Parameters& parameters);
  Paint mixture(Parameters& parameters);

  scene::Description& description_;
  std::map<std::string, Paint, std::less<>> by_name_;
  std::map<std::filesystem::path, Id<scene::Texture>> by_path_;
};

/// A map of the whole image, the way up that pbrt lays it.
scene::TextureMap upright_map(Id<scene::Texture> texture);

}  // namespace lancer::pbrt
