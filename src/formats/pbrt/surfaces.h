#pragma once

#include "formats/pbrt/lights.h"
#include "formats/pbrt/materials.h"
#include "formats/pbrt/media.h"
#include "formats/pbrt/shapes.h"

namespace lancer::pbrt {

/// The part of the graphics state that a shape takes on.
struct ShapeAttributes {
  Affine transform;
  Material material;
  AreaLight light;
  MediumInterface media;
  bool is_reversed = false;
};

/// pbrt keeps a shape's light, alpha, media and orientation apart from its material. We hold them
/// all in the materials of its two sides.
class Surfaces {
 public:
  Surfaces(Textures& textures, Materials& materials, Media& media, scene::Description& description)
      : textures_(textures),
        materials_(materials),
        media_(media),
        description_(description),
        shapes_(description) {}

  /// The object of a `Shape` statement, or nothing if it is left out.
  std::optional<scene::Object> read(Parameters& parameters, const ShapeAttributes& attributes);

 private:
  void read_alpha(Parameters& parameters, scene::Material& material);
  void orient_bumps(const Shape& shape, bool is_v3, bool is_inside_out, scene::Material& material);
  Rgb radiance_of(const Shape& shape, const ShapeAttributes& attributes,
                  const Tokens& tokens) const;
  Id<scene::Material> add(const scene::Material& material, Id<scene::Material> base);

  Textures& textures_;
  Materials& materials_;
  Media& media_;
  scene::Description& description_;
  Shapes shapes_;
};

}  // namespace lancer::pbrt
