#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "scene/material.h"

// The one table of a material's parameters, and that of its maps. The .scn reader and writer,
// validation, the viewer's form and the inspector are all made from their rows.

namespace lancer::scene {

enum class ParameterGroup : uint8_t {
  base,
  textures,
  relief,
  specular,
  anisotropy,
  clearcoat,
  sheen,
  iridescence,
  translucency,
  subsurface,
  medium
};
inline constexpr std::array<std::string_view, 11> parameter_group_labels{
    "Material", "More textures", "Relief and holes", "Specular layer", "Anisotropy", "Clearcoat",
    "Sheen",    "Iridescence",   "Translucency",     "Subsurface",     "Medium"};

struct MaterialModels {
  uint8_t bits = 0;  ///< One for each `MaterialModel`.
  constexpr bool contains(MaterialModel model) const {
    return ((bits >> static_cast<unsigned>(model)) & 1U) != 0;
  }
};

/// A place in a material where a map can be laid.
struct MapSlot {
  using Field =
      std::variant<Id<TextureMap> Material::*, Id<TextureMap> LayerMaps<Id<TextureMap>>::*>;
  /// Only colours have a gamma.
  enum class Content : uint8_t { color, data, height, normal, alpha, density };

  std::string_view name;  ///< In JSON.
  std::string_view label;
  ParameterGroup group;
  MaterialModels models;
  Field field;
  std::string_view element;  ///< In a .scn file: its path from the `Material`.
  Content content = Content::data;

  Id<TextureMap> get(const Material& material) const;
  void set(Material& material, Id<TextureMap> map) const;
};

struct ParameterRange {
  enum class Unit : uint8_t { plain, radians, length, per_length };

  double low, high;
  std::string_view wording;  ///< For errors: "from 0 to 1".
  double step = 0.05;        ///< In a form, unless it depends on the size of the scene.
  Unit unit = Unit::plain;
};

struct MaterialParameter {
  using Field = std::variant<float Material::*, Rgb Material::*, float LayerValues<float>::*,
                             Rgb LayerValues<float>::*>;

  std::string_view name;  ///< In JSON.
  std::string_view label;
  ParameterGroup group;
  MaterialModels models;
  Field field;
  ParameterRange range;
  /// In a .scn file: the path from the `Material` to its element, and for a number its attribute.
  std::string_view element, attribute;
  const MapSlot* map = nullptr;  ///< The one that multiplies it.

  bool is_color() const { return attribute.empty(); }
  bool is_layer() const { return field.index() >= 2; }
  /// A number is a grey.
  Rgb get(const Material& material) const;
  void set(Material& material, Rgb value) const;
  bool is_default(const Material& material) const;
  std::string_view label_for(MaterialModel model) const;
};

std::span<const MaterialParameter> material_parameters();
/// All but the map of a mix.
std::span<const MapSlot> map_slots();

/// Whether the material has anything of this group: a value that is not the default, or a map.
bool has_group(const Material& material, ParameterGroup group);

}  // namespace lancer::scene
