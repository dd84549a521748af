#pragma once

#include "formats/3mf/package.h"
#include "formats/mesh/faces.h"
#include "math/affine.h"
#include "scene/material.h"

// What one .model part of a package says. Its colours are linear.

namespace lancer::three_mf {

/// An entry of a property group for each corner of a triangle.
struct Property {
  uint32_t group = no_index;
  Corners entries{};
  friend bool operator==(const Property&, const Property&) = default;
};

/// A use of an object, in another object or in the build.
struct Component {
  std::string path;  ///< Of the part that has the object. Empty for this one.
  uint32_t id = 0;
  Affine transform;
};

struct Object {
  std::string name;
  bool is_printed = true;
  Property property;  ///< For the triangles that have none.
  std::vector<Vec3> vertices;
  std::vector<Corners> triangles;
  std::vector<Property> properties;  ///< For the triangles up to the last that has one.
  std::vector<std::pair<uint32_t, std::string>> paintings;  ///< A slicer's, by triangle.
  std::vector<Component> components;
};

/// How a material looks, beyond its colour.
struct Display {
  float metallic = 0, roughness = 0;
  std::optional<float> reflectance, refraction_index;  ///< One with an index is translucent.
  Rgb attenuation;                                     ///< For each metre.
};

struct PropertyGroup {
  enum class Kind : uint8_t { materials, colors, texture, layers };
  struct Color {
    Rgba value;
    uint32_t display = no_index;  ///< A group of displays, whose entries match this group's.
  };

  Kind kind = Kind::colors;
  std::vector<Color> colors;
  uint32_t texture = no_index;
  std::vector<Vec2f> uvs;  ///< With v = 0 at the image's top.
  std::vector<uint32_t> layer_groups;
  std::vector<bool> multiplies;  ///< For each layer after the first, in place of covering.
  std::vector<std::vector<uint32_t>> layer_entries;
};

struct Texture {
  std::string path;
  scene::TextureMap map;
};

struct ModelPart {
  double metres_a_unit = 1e-3;
  std::map<uint32_t, Object> objects;
  std::map<uint32_t, PropertyGroup> groups;
  std::map<uint32_t, Texture> textures;
  std::map<uint32_t, std::vector<Display>> displays;
  std::vector<Component> items;
  bool has_beams = false;
};

/// Throws `Error` with the place of the first fault.
ModelPart read_model_part(const Package& package, const std::string& name);

/// From "#RRGGBB" or "#RRGGBBAA".
std::optional<Rgba> parse_color(std::string_view text);

}  // namespace lancer::three_mf
