#pragma once

#include <array>
#include <functional>
#include <map>

#include "formats/paint.h"
#include "formats/pbrt/names.h"
#include "formats/pbrt/statements.h"

namespace lancer::pbrt {

/// pbrt's "float" and "spectrum". A texture of one does not hide one of the other.
enum class TextureType : uint8_t { scalar, spectrum };

class Textures {
 public:
  explicit Textures(scene::Description& description) : description_(description) {}

  void define(Statement& statement);
  Names<Paint>& names(TextureType type) { return by_name_[static_cast<size_t>(type)]; }

  /// A parameter that may be a constant or name a texture.
  std::optional<Paint> paint(Parameters& parameters, std::string_view name, TextureType type);
  /// The same where Lancer has no map: an image is replaced by its mean, with a warning.
  std::optional<Rgb> constant(Parameters& parameters, std::string_view name, TextureType type);

  /// A map of the whole image, the way up that pbrt lays it. A file is only loaded once.
  scene::TextureMap load(const Tokens& tokens, const Token& file);
  const std::shared_ptr<const Bitmap>& bitmap_of(const scene::TextureMap& map) const {
    return description_.textures[map.texture].bitmap;
  }
  /// A paint that is everywhere `change` of what this one is.
  Paint changed(const Paint& paint, const std::function<Rgb(Rgb)>& change);

 private:
  Paint read(Parameters& parameters, TextureType type);
  Paint image(Parameters& parameters, TextureType type);
  void choose_channel(Version version, scene::TextureMap& map);
  void read_wrap(Parameters& parameters, scene::TextureMap& map);
  void read_encoding(Parameters& parameters, scene::TextureMap& map);
  Paint checkerboard(Parameters& parameters, TextureType type);
  Paint bilinear(Parameters& parameters);
  Paint product(Parameters& parameters, TextureType type);
  Paint mixture(Parameters& parameters, TextureType type);
  Id<scene::Texture> add(Bitmap bitmap);

  scene::Description& description_;
  std::array<Names<Paint>, 2> by_name_;
  std::map<std::filesystem::path, Id<scene::Texture>> by_path_;
  std::map<Id<scene::Texture>, Id<scene::Texture>> float_images_;
};

/// Stops with an error if a `Texture` statement has neither type.
TextureType type_of_texture(const Statement& statement);

}  // namespace lancer::pbrt
