#pragma once

#include "formats/pbrt/textures.h"

namespace lancer::pbrt {

struct Material {
  Id<scene::Material> id;
  /// In pbrt-v3, where a shape may replace some of them.
  std::shared_ptr<const Parameters> parameters;
};

class Materials {
 public:
  Materials(Textures& textures, scene::Description& description)
      : textures_(textures), description_(description) {}

  /// Translates one of pbrt-v3 or v4; their names differ, so either may be used in both.
  Material add(Parameters& parameters);
  /// For `MakeNamedMaterial`.
  void define(Statement& statement);
  Names<Material>& names() { return by_name_; }

  /// What a material is on a shape with these parameters.
  Id<scene::Material> on_shape(const Material& material, Parameters& shape);

 private:
  Textures& textures_;
  scene::Description& description_;
  Names<Material> by_name_;
};

}  // namespace lancer::pbrt
