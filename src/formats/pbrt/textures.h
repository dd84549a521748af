#pragma once

#include <array>
#include <map>

#include "formats/paint.h"
#include "formats/pbrt/names.h"
#include "formats/pbrt/statements.h"

namespace lancer::pbrt {

/// pbrt's "float" and "spectrum". A texture of one does not hide one of the other.
enum class TextureType : uint8_t { scalar, spectrum };

class Textures {
 public:
  explicit Textures(scene::Description& description) : paints_(description) {}

  Paints& paints() { return paints_; }

  /// A solid texture is left in the space of its statement, as a node in world space.
  void define(Statement& statement);
  Names<Paint>& names(TextureType type) { return by_name_[static_cast<size_t>(type)]; }

  /// A parameter that may be a constant or name a texture.
  std::optional<Paint> paint(Parameters& parameters, std::string_view name, TextureType type);
  /// The same where Lancer has no map: an image is replaced by its mean, with a warning.
  std::optional<Rgb> constant(Parameters& parameters, std::string_view name, TextureType type);

  /// A map of the whole image, the way up that pbrt lays it. A file is only loaded once.
  scene::TextureMap load(const Tokens& tokens, const Token& file);

 private:
  Paint read(Parameters& parameters, TextureType type);
  Paint image(Parameters& parameters, TextureType type);
  Paint as_number(bool is_v3, scene::TextureMap map);
  Paint wrapped(Parameters& parameters, scene::TextureMap map, TextureType type);
  void read_encoding(Parameters& parameters, scene::TextureMap& map);
  Paint checkerboard(Parameters& parameters, TextureType type);
  Paint noise(Parameters& parameters);
  Paint bilinear(Parameters& parameters);
  Paint product(Parameters& parameters, TextureType type);
  Paint mixture(Parameters& parameters, TextureType type);

  Paints paints_;
  std::array<Names<Paint>, 2> by_name_;
  std::map<std::filesystem::path, Id<scene::Texture>> by_path_;
};

/// Stops with an error if a `Texture` statement has neither type.
TextureType type_of_texture(const Statement& statement);

}  // namespace lancer::pbrt
