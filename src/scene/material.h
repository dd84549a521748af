#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>

#include "base/table.h"
#include "image/read.h"
#include "kinds/kinds.h"
#include "math/color.h"
#include "math/vector.h"

namespace lancer::scene {

struct Texture {
  std::filesystem::path file;  ///< Empty if the image is in no file of its own.
  /// Shared with compiled scenes, which may outlive the description.
  std::shared_ptr<const Bitmap> bitmap;
};

/// How a texture is laid on a surface.
struct TextureMap {
  Id<Texture> texture;
  Vec2 tile{1, 1};   ///< The size of one repeat, in (u, v).
  Vec2 origin;       ///< The (u, v) at which one starts.
  double angle = 0;  ///< Of the image about its origin, anticlockwise.
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
  uint8_t uv_set = 0;
  TextureMode mode = TextureMode::modulate;
  bool linear_filter = false;
  HeightUnit height_unit = HeightUnit::object;
  /// As a bump map: the height of white. Absent: 1% of a tile.
  std::optional<double> height;
  float strength = 1;        ///< As a normal map or a bump map.
  bool holds_color = false;  ///< As against data, which has no gamma.
};

/// A metal's complex index of refraction, eta + i·k.
struct Conductor {
  Rgb eta, k;
};

struct Material {
  Rgb diffuse;
  std::optional<Rgb> ambient;  ///< Absent: the diffuse colour, with its texture.
  Rgb specular;
  float exponent = 1;
  Rgb mirror;
  Rgb transparent;
  Rgb absorption;  ///< For each unit of length inside.
  Rgb emission;
  float refraction_index = 1;
  float metallic = 0, roughness = 0;
  /// Of its coat, seen head on. Absent: that of its index, or of glass if the index is 1.
  std::optional<float> reflectance;
  float alpha = 1;
  /// Where the alpha map times the vertices' alpha is under this, there is a hole. 0 blends.
  float alpha_cutoff = 0;
  Id<TextureMap> color_map, bump_map, normal_map, alpha_map, emission_map;
  Id<TextureMap> surface_map;      ///< Green scales the roughness, and blue the metallic.
  Id<TextureMap> transparent_map;  ///< Red scales the transparent colour.
  Id<Conductor> conductor;
  MaterialModel model = MaterialModel::lab;
  VertexColors vertex_colors = VertexColors::nothing;
  bool tints_glass = false;  ///< The diffuse colour also colours what passes through, as in glTF.
  bool tints_emission = false;  ///< Its vertex colours also multiply its emission.
  bool is_thin = false;         ///< Its glass is a pane, which does not bend light.
  /// Its rough glass loses the light that would bounce twice among facets, as pbrt's does.
  bool loses_multiscatter = false;
  /// Its glass is one surface, not a solid. The index is the ratio from its front to its back,
  /// whatever is around it, and each side's absorption is that of what lies beyond the side.
  bool is_interface = false;
  bool shines_unseen = false;  ///< With an alpha of 0, its emission still lights the scene.

  bool lets_light_through() const {
    return !is_black(transparent) || alpha < 1 || alpha_map ||
           vertex_colors == VertexColors::diffuse_and_alpha;
  }
  friend bool operator==(const Material&, const Material&) = default;
};

inline constexpr std::array all_maps{&Material::color_map,      &Material::bump_map,
                                     &Material::normal_map,     &Material::alpha_map,
                                     &Material::emission_map,   &Material::surface_map,
                                     &Material::transparent_map};

/// Slightly glossy, so that black shows its shape. Models are made of it unless they say otherwise.
constexpr Material plastic(Rgb color) {
  return {.diffuse = color,
          .refraction_index = 1.5F,
          .roughness = 0.4F,
          .model = MaterialModel::surface};
}

/// A warm yellow, which OpenSCAD's users know their parts in. It is in sRGB.
inline constexpr Rgb unpainted_color{0.96F, 0.72F, 0.22F};

/// The materials on the two sides of a surface. A missing back is like the front.
struct Finish {
  Id<Material> front, back;

  /// What an object with this finish wears inside a group whose finish is `outer`.
  constexpr Finish within(Finish outer) const {
    return front ? *this : Finish{outer.front, back.value_or(outer.back)};
  }
  friend auto operator<=>(const Finish&, const Finish&) = default;
};

}  // namespace lancer::scene
