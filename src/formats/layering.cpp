#include "formats/layering.h"

#include "base/limits.h"

namespace lancer {
namespace {

using scene::Material;

float share_in(const Paint& paint) { return std::clamp(average(paint.color), 0.0F, 1.0F); }

bool is_matte(const Material& material) {
  return material == Material{.diffuse = material.diffuse, .color_map = material.color_map};
}

int depth_of(const Material& material, const scene::Description& description) {
  if (!material.mix.first) return 1;
  return 1 + std::max(depth_of(description.materials[material.mix.first], description),
                      depth_of(description.materials[material.mix.second], description));
}

/// Its colour is at most white. A map takes on what is more.
Paint at_most_white(const Paint& paint, Paints& paints) {
  if (!paint.map || max_component(paint.color) <= 1)
    return {min(white, max(black, paint.color)), paint.map};
  return paints.pattern({.pattern = Pattern::product}, paint, {white});
}

}  // namespace

void set_base(const Paint& color, Material& material, Paints& paints) {
  material.diffuse = max(black, color.map ? color.color : min(white, color.color));
  material.color_map = paints.add_map(color);
}

void set_alpha(const Paint& alpha, Material& material, Paints& paints) {
  const Paint share = at_most_white(alpha, paints);
  material.alpha = share_in(share);
  material.alpha_map = paints.add_map(share);
}

void set_surface(const Paint& roughness, const Paint& metallic, Material& material,
                 Paints& paints) {
  const Paint rough = at_most_white(roughness, paints);
  const Paint metal = at_most_white(metallic, paints);
  material.roughness = rough.color.g;
  material.metallic = metal.color.b;
  const auto in_channel = [&](const Paint& paint, Rgb others) {
    return paint.map ? paints.mix({others}, {white}, {white, paint.map}) : Paint{};
  };
  material.surface_map =
      paints.add_map(material.metallic == 0 ? rough
                                            : paints.product(in_channel(rough, {1, 0, 1}),
                                                             in_channel(metal, {1, 1, 0})));
}

void set_facets(float alpha_u, float alpha_v, Material& material) {
  const float narrow = std::clamp(std::min(alpha_u, alpha_v), 0.0F, 1.0F);
  const float wide = std::clamp(std::max(alpha_u, alpha_v), 0.0F, 1.0F);
  material.roughness = std::sqrt(narrow);
  if (narrow == wide) return;
  LayerValues<float>& layers = material.layers.edit();
  layers.anisotropy = std::sqrt((wide - narrow) / (1 - narrow));
  layers.anisotropy_rotation = alpha_u > alpha_v ? 0 : static_cast<float>(pi / 2);
}

void set_translucence(const Paint& reflected, const Paint& passed, Material& material,
                      Paints& paints) {
  const float back = std::max(0.0F, max_component(reflected.color));
  const float on = std::max(0.0F, max_component(passed.color));
  // Each colour is divided by its share of the base, which leaves it at most their sum.
  const auto scaled = [&](const Paint& paint, float own) {
    return own > 0 ? Paint{((back + on) / own) * paint.color, paint.map} : Paint{black};
  };
  material.model = MaterialModel::surface;
  material.refraction_index = 1.5F;
  material.roughness = 1;
  set_base(scaled(reflected, back), material, paints);
  const Paint through = at_most_white(scaled(passed, on), paints);
  LayerValues<float>& layers = material.layers.edit();
  layers.specular = 0;
  layers.diffuse_transmission = on > 0 ? on / (back + on) : 0;
  layers.diffuse_transmission_color = through.color;
  if (through.map) material.layer_maps.edit().diffuse_transmission_color = paints.add_map(through);
}

Material blended(const Material& first, const Material& second, const Paint& amount,
                 Paints& paints) {
  const Paint share = at_most_white(amount, paints);
  if (first == second || is_black(share.color)) return first;
  if (share.color == white && !share.map) return second;
  if (is_matte(first) && is_matte(second)) {
    Material matte;
    set_base(paints.mix(paints.paint_of(first.diffuse, first.color_map),
                        paints.paint_of(second.diffuse, second.color_map), share),
             matte, paints);
    return matte;
  }
  scene::Description& description = paints.description();
  if (std::max(depth_of(first, description), depth_of(second, description)) <
      limits::texture_nesting)
    return description.mixed(first, second, {share.color, paints.add_map(share)});
  paints.note_simplified();
  return average(paints.mean(share)) > 0.5F ? second : first;
}

bool holds_for_a_part(const Material& material, const scene::Description& description,
                      const std::function<bool(const Material&)>& holds) {
  const auto within = [&](Id<Material> part) {
    return part && holds_for_a_part(description.materials[part], description, holds);
  };
  return holds(material) || within(material.mix.first) || within(material.mix.second);
}

void change_all_parts(Material& material, scene::Description& description,
                      const std::function<void(Material&)>& change) {
  change(material);
  for (Id<Material>* id : {&material.mix.first, &material.mix.second}) {
    if (!*id) continue;
    Material part = description.materials[*id];
    change_all_parts(part, description, change);
    if (part != description.materials[*id]) *id = description.materials.add(part);
  }
}

bool needs_uvs(const Material& material, const scene::Description& description) {
  return holds_for_a_part(material, description, [](const Material& part) {
    return has_maps(part) || part.layers->anisotropy > 0;
  });
}

}  // namespace lancer
