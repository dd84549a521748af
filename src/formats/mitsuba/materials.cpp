#include "formats/mitsuba/materials.h"

#include <fmt/format.h>

#include "formats/disney.h"
#include "formats/layering.h"
#include "formats/mitsuba/indices.h"
#include "formats/mitsuba/rough_coat.h"

namespace lancer::mitsuba {
namespace {

class MaterialReader {
 public:
  MaterialReader(const Plugin& bsdf, Textures& textures, scene::Material& material)
      : bsdf_(bsdf), textures_(textures), paints_(textures.paints()), material_(material) {}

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
    } else if (type == "difftrans") {
      set_translucence({black}, textures_.color(bsdf_, "transmittance", 0.5F), material_, paints_);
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
    set_base(base, material_, paints_);
    if (base.has_vertex_colors) material_.vertex_colors = VertexColors::diffuse;
  }

  void read_microfacets() {
    if (!bsdf_.type().starts_with("rough")) return;
    material_.loses_multiscatter = true;
    bsdf_.ignore({"sample_visible"});
    const Element& at = bsdf_.element();
    const std::string_view kind = bsdf_.text("distribution", "beckmann");
    material_.microfacets =
        kind == "ggx" ? MicrofacetModel::separable_ggx : MicrofacetModel::beckmann;
    if (kind != "ggx" && kind != "beckmann")
      at.warn(fmt::format("the distribution \"{:.40}\" is approximated by Beckmann's", kind));
    const auto name = [&](const char* own) { return bsdf_.find(own) != nullptr ? own : "alpha"; };
    Paint u = textures_.scalar(bsdf_, name("alpha_u"), 0.1F);
    const Paint v = textures_.scalar(bsdf_, name("alpha_v"), 0.1F);
    if (!u.map && !v.map) {
      set_facets(u.color.g, v.color.g, material_);
      return;
    }
    if (bsdf_.find(name("alpha_u")) != bsdf_.find(name("alpha_v"))) {
      at.warn("a texture of roughness that differs in u and v is approximated by their mean");
      u = paints_.mix(u, v, {grey(0.5F)});
    }
    set_surface(paints_.curve(u, [](float alpha) { return std::sqrt(std::min(alpha, 1.0F)); }),
                {black}, material_, paints_);
  }

  void read_plastic() {
    read_base("diffuse_reflectance", 0.5F);
    read_coat(polypropylene_index);
    const bool is_deep = bsdf_.flag("nonlinear", false);
    if (is_deep) material_.model = MaterialModel::coated;
    // A map of roughness has no one value to darken by.
    if (material_.roughness > 0 && !material_.surface_map) {
      const Paint base = paints_.paint_of(material_.diffuse, material_.color_map);
      material_.diffuse *= rough_coat_darkening(material_, is_deep ? paints_.mean(base) : white);
    }
    // Only a varnish follows Fresnel's law, and only one colour can be made up for its depth.
    if (is_deep || material_.color_map || material_.vertex_colors != VertexColors::nothing ||
        material_.refraction_index <= 1)
      return;
    material_.model = MaterialModel::coated;
    material_.diffuse = base_under_varnish(material_.diffuse, material_.refraction_index);
  }

  void read_conductor() {
    material_.model = MaterialModel::conductor;
    read_base("specular_reflectance", 1);
    read_microfacets();
    material_.conductor = paints_.description().conductors.add(read_metal(bsdf_, textures_));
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
    bsdf_.approximate("glTF's layers");
    const auto paint = [&](const char* name, float otherwise = 0) {
      return textures_.scalar(bsdf_, name, otherwise);
    };
    const auto number = [&](const char* name) { return textures_.constant(bsdf_, name, 0).g; };
    // Burley (2015) has `specular` run over reflectances from 0 to 8%.
    const double root = std::sqrt(0.08 * std::min(10.0, bsdf_.size("specular", 0.5)));
    const Texture base = textures_.color(bsdf_, "base_color", 0.5F);
    material_ = to_material({.color = base,
                             .metallic = paint("metallic"),
                             .roughness = paint("roughness", 0.5F),
                             .specular_transmission = paint("spec_trans"),
                             .index = checked_index(bsdf_, "eta", (1 + root) / (1 - root)),
                             .specular_tint = number("spec_tint"),
                             .anisotropy = number("anisotropic"),
                             .sheen = paint("sheen"),
                             .sheen_tint = number("sheen_tint"),
                             // Its coat fades towards the edges, where ours grows.
                             .clearcoat = paints_.product(paint("clearcoat"), {grey(0.5F)}),
                             .clearcoat_gloss = number("clearcoat_gloss"),
                             .is_thin = bsdf_.type() == "principledthin",
                             .diffuse_transmission = paint("diff_trans")},
                            paints_);
    if (base.has_vertex_colors) material_.vertex_colors = VertexColors::diffuse;
    // Only the glass of a thin one is glossy.
    if (material_.is_thin && !material_.is_interface) material_.layers.edit().specular = 0;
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
  Paints& paints_;
  scene::Material& material_;
};

}  // namespace

scene::Material read_material(const Plugin& bsdf, Textures& textures) {
  scene::Material material;
  MaterialReader(bsdf, textures, material).read();
  return material;
}

void add_coat(const Plugin& bsdf, Textures& textures, scene::Material& material) {
  if (material.model != MaterialModel::lab) {
    scene::Material coat;
    MaterialReader(bsdf, textures, coat).read_coat(bk7_index);
    LayerValues<float>& layers = material.layers.edit();
    layers.clearcoat = std::min(1.0F, coat.reflectance.value_or(0) / 0.04F);
    layers.clearcoat_roughness = coat.roughness;
    if (coat.surface_map) material.layer_maps.edit().clearcoat_roughness = coat.surface_map;
    return;
  }
  MaterialReader(bsdf, textures, material).read_coat(bk7_index);
  // Unlike plastic, a coating loses what it reflects back down to the base.
  const float mean_reflectance = std::lerp(material.reflectance.value_or(0), 1.0F, 1.0F / 21);
  const float escaping = (1 - mean_reflectance) / square(material.refraction_index);
  material.diffuse = std::min(1.0F, escaping) * material.diffuse;
}

}  // namespace lancer::mitsuba
