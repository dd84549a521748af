#include "formats/mitsuba/materials.h"

#include <fmt/format.h>

#include "formats/mitsuba/indices.h"
#include "formats/mitsuba/rough_coat.h"

namespace lancer::mitsuba {
namespace {

class MaterialReader {
 public:
  MaterialReader(const Plugin& bsdf, Textures& textures, scene::Description& description,
                 scene::Material& material)
      : bsdf_(bsdf), textures_(textures), description_(description), material_(material) {}

  void read() {
    const std::string_view type = bsdf_.type();
    if (type == "diffuse") {
      read_base(base_name(), 0.5F);
    } else if (type == "plastic" || type == "roughplastic") {
      read_plastic();
    } else if (type == "conductor" || type == "roughconductor") {
      read_conductor();
    } else if (type == "dielectric" || type == "roughdielectric" || type == "thindielectric") {
      read_glass();
    } else if (type == "principled" || type == "principledthin") {
      read_principled();
    } else if (type == "phong") {
      read_phong();
    } else if (type == "null") {
      material_ = {.transparent = white, .is_interface = true};
    } else {
      bsdf_.approximate("Lambert's law");
      read_base(base_name(), 0.5F);
      bsdf_.ignore_rest();
    }
  }

  void read_coat(double usual_index) {
    material_.model = MaterialModel::surface;
    material_.refraction_index = relative_index(bsdf_, usual_index);
    const float index = material_.refraction_index;
    const Rgb tint = textures_.constant(bsdf_, "specular_reflectance", 1);
    if (tint != white) bsdf_.approximate("a coat whose tint only counts head on, and as a grey");
    material_.reflectance = std::min(1.0F, average(tint) * square((index - 1) / (index + 1)));
    read_microfacets();
  }

 private:
  std::string_view base_name() const {
    return bsdf_.find("diffuse_reflectance") != nullptr ? "diffuse_reflectance" : "reflectance";
  }

  void read_base(std::string_view name, float otherwise) {
    const Texture base = textures_.color(bsdf_, name, otherwise);
    material_.diffuse = base.map ? base.color : min(white, base.color);
    if (base.map) material_.color_map = description_.texture_maps.add(*base.map);
    if (base.has_vertex_colors) material_.vertex_colors = VertexColors::diffuse;
  }

  /// `paint` has the roughness in its green and the metallic in its blue, as a surface map does.
  void set_surface(const Paint& paint) {
    material_.roughness = std::min(1.0F, paint.color.g);
    material_.metallic = std::min(1.0F, paint.color.b);
    if (paint.map) material_.surface_map = description_.texture_maps.add(*paint.map);
  }

  void read_microfacets() {
    if (!bsdf_.type().starts_with("rough")) return;
    material_.loses_multiscatter = true;
    bsdf_.ignore({"sample_visible"});
    const Element& at = bsdf_.element();
    if (const std::string_view kind = bsdf_.text("distribution", "beckmann"); kind != "ggx")
      at.warn(fmt::format("the distribution \"{:.40}\" is approximated by GGX", kind));
    const auto alpha = [&](std::string_view name) {
      return textures_.scalar(bsdf_, bsdf_.find(name) != nullptr ? name : "alpha", 0.1F);
    };
    const Paint u = alpha("alpha_u");
    const Paint v = alpha("alpha_v");
    if (u.color != v.color || u.map.has_value() != v.map.has_value())
      at.warn("roughness that differs in u and v is approximated by its mean");
    set_surface(textures_.combine({u, v}, at, [](std::span<const Rgb> alphas) {
      return Rgb{0, std::sqrt(std::sqrt(alphas[0].g * alphas[1].g)), 0};
    }));
  }

  void read_plastic() {
    read_base("diffuse_reflectance", 0.5F);
    read_coat(polypropylene_index);
    if (bsdf_.flag("nonlinear", false)) material_.model = MaterialModel::coated;
    // A map of roughness has no one value to darken by.
    if (material_.roughness == 0 || material_.surface_map) return;
    const Texture base = textures_.color(bsdf_, "diffuse_reflectance", 0.5F);
    material_.diffuse *= rough_coat_darkening(material_, textures_.mean(base));
  }

  void read_conductor() {
    material_.model = MaterialModel::conductor;
    read_base("specular_reflectance", 1);
    read_microfacets();
    material_.conductor = description_.conductors.add(read_metal(bsdf_, textures_));
  }

  void read_glass() {
    material_ = {.transparent = white,
                 .refraction_index = relative_index(bsdf_, bk7_index),
                 .model = MaterialModel::surface,
                 .tints_glass = true,
                 .is_thin = bsdf_.type() == "thindielectric",
                 .is_interface = true};
    read_base("specular_transmittance", 1);
    read_microfacets();
    if (textures_.constant(bsdf_, "specular_reflectance", 1) != white)
      bsdf_.approximate("glass whose reflection is not tinted");
  }

  void read_principled() {
    bsdf_.approximate("glTF's metal, plastic and glass, with no sheen or clear coat");
    material_.model = MaterialModel::surface;
    material_.loses_multiscatter = true;
    read_base("base_color", 0.5F);
    set_surface(textures_.combine(
        {textures_.scalar(bsdf_, "roughness", 0.5F), textures_.scalar(bsdf_, "metallic", 0)},
        bsdf_.element(), [](auto values) { return Rgb{0, values[0].g, values[1].g}; }));
    // Burley (2015) has `specular` run over reflectances from 0 to 8%.
    const double root = std::sqrt(0.08 * std::min(10.0, bsdf_.size("specular", 0.5)));
    const float index = checked_index(bsdf_, "eta", (1 + root) / (1 - root));
    material_.refraction_index = index;
    material_.reflectance = square((index - 1) / (index + 1));
    const Paint transmission = textures_.scalar(bsdf_, "spec_trans", 0);
    material_.transparent = min(white, transmission.color);
    if (transmission.map)
      material_.transparent_map = description_.texture_maps.add(*transmission.map);
    material_.tints_glass = material_.is_interface = !is_black(material_.transparent);
    material_.is_thin = bsdf_.type() == "principledthin";
    // Light crosses a solid's surface twice, and Burley's glass has its colour after both.
    if (material_.transparent == white && !material_.is_thin && !material_.color_map) {
      const auto [r, g, b] = material_.diffuse;
      material_.diffuse =
          mix({std::sqrt(r), std::sqrt(g), std::sqrt(b)}, material_.diffuse, material_.metallic);
    }
    bsdf_.ignore_rest();
  }

  void read_phong() {
    bsdf_.approximate("a GGX highlight of the same width");
    read_base("diffuse_reflectance", 0.5F);
    material_.specular = textures_.constant(bsdf_, "specular_reflectance", 0.2F);
    material_.exponent = average(textures_.constant(bsdf_, "exponent", 30));
    material_.loses_multiscatter = true;
  }

  const Plugin& bsdf_;
  Textures& textures_;
  scene::Description& description_;
  scene::Material& material_;
};

}  // namespace

scene::Material read_material(const Plugin& bsdf, Textures& textures,
                              scene::Description& description) {
  scene::Material material;
  MaterialReader(bsdf, textures, description, material).read();
  return material;
}

void add_coat(const Plugin& bsdf, Textures& textures, scene::Description& description,
              scene::Material& material) {
  MaterialReader(bsdf, textures, description, material).read_coat(bk7_index);
  // Unlike plastic, a coating loses what it reflects back down to the base.
  const float mean_reflectance = std::lerp(material.reflectance.value_or(0), 1.0F, 1.0F / 21);
  const float escaping = (1 - mean_reflectance) / square(material.refraction_index);
  material.diffuse = std::min(1.0F, escaping) * material.diffuse;
}

}  // namespace lancer::mitsuba
