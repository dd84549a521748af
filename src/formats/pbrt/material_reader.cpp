#include "formats/pbrt/material_reader.h"

#include <utility>

#include <fmt/format.h>

#include "formats/disney.h"
#include "formats/layering.h"
#include "formats/pbrt/media.h"

namespace lancer::pbrt {
namespace {

class MaterialReader {
 public:
  MaterialReader(Parameters& parameters, Textures& textures, scene::Description& description)
      : kind_(parameters.kind()),
        parameters_(parameters),
        textures_(textures),
        paints_(textures.paints()),
        description_(description) {}

  scene::Material read(const Names<Material>& named) {
    const std::string_view kind = kind_.text;
    if (kind == "mix") return read_mix(named);
    if (kind == "diffuse" || kind == "matte") {
      read_base(kind == "matte" ? "Kd" : "reflectance", 0.5F);
      if (number("sigma", 0) != 0) approximate("Lambert's law");
    } else if (kind == "coateddiffuse") {
      read_coated();
    } else if (kind == "plastic" || kind == "substrate" || kind == "uber") {
      read_plastic();
    } else if (kind == "conductor" || kind == "metal" || kind == "coatedconductor") {
      read_conductor();
    } else if (kind == "dielectric" || kind == "thindielectric" || kind == "glass") {
      read_glass();
    } else if (kind == "mirror") {
      material_.mirror = color("Kr").value_or(grey(0.9F));
    } else if (kind == "interface" || kind == "none" || kind.empty()) {
      material_.transparent = white;
      material_.is_interface = true;
    } else if (kind == "disney") {
      read_disney();
    } else if (kind == "translucent" || kind == "diffusetransmission") {
      read_leaf();
    } else if (kind == "subsurface" || kind == "kdsubsurface") {
      read_subsurface();
    } else {
      approximate("a matte one");
      read_base(parameters_.peek("Kd") != nullptr ? "Kd" : "reflectance", 0.5F);
      read_relief();
      return material_;
    }
    read_relief();
    parameters_.finish();
    return material_;
  }

 private:
  void approximate(std::string_view by) const {
    parameters_.tokens().warn(
        kind_, fmt::format("the material \"{}\" is approximated by {}", kind_.text, by));
  }

  std::optional<Rgb> color(std::string_view name) {
    return textures_.constant(parameters_, name, TextureType::spectrum);
  }

  float number(std::string_view name, float otherwise) {
    const std::optional<Rgb> value = textures_.constant(parameters_, name, TextureType::scalar);
    return value ? value->g : otherwise;
  }

  Paint paint(std::string_view name, float otherwise, TextureType type = TextureType::spectrum) {
    return textures_.paint(parameters_, name, type).value_or(Paint{grey(otherwise)});
  }

  Paint scalar(std::string_view name, float otherwise) {
    return paint(name, otherwise, TextureType::scalar);
  }

  void read_base(std::string_view name, float otherwise) {
    set_base(paint(name, otherwise), material_, paints_);
  }

  float index(std::string_view name = "eta", float otherwise = 1.5F) {
    const float found = number(name, number("index", otherwise));
    if (found <= 0) parameters_.tokens().fail(kind_, "the index of refraction must be above 0");
    return found;
  }

  void read_roughness(scene::Material& material, bool is_v3, float otherwise,
                      const std::string& prefix = "") {
    const bool remaps = parameters_.flag("remaproughness").value_or(true);
    const auto alpha = [&](float roughness) {
      if (roughness <= 0 && (!remaps || otherwise == 0)) return 0.0F;
      if (!remaps) return roughness;
      if (!is_v3) return std::sqrt(roughness);
      const float x = std::log(std::max(roughness, 1e-3F));
      return 1.62142F + x * (0.819955F + x * (0.1734F + x * (0.0171201F + x * 0.000640711F)));
    };
    const auto along = [&](const char* own) {
      const bool is_given = parameters_.find(prefix + own) != nullptr;
      parameters_.ignore({prefix + "roughness"});
      return scalar(prefix + (is_given ? own : "roughness"), otherwise);
    };
    Paint u = along("uroughness");
    const Paint v = along("vroughness");
    if (!u.map && !v.map) {
      set_facets(alpha(u.color.g), alpha(v.color.g), material);
      return;
    }
    const auto texture = [&](const char* own) {
      const Parameter* given = parameters_.peek(prefix + own);
      if (given == nullptr) given = parameters_.peek(prefix + "roughness");
      return given == nullptr || given->texts.empty() ? std::string_view() : given->texts[0].text;
    };
    if (texture("uroughness") != texture("vroughness")) {
      approximate("one with the mean of its textures of roughness in u and v");
      u = paints_.mix(u, v, {grey(0.5F)});
    }
    set_surface(paints_.curve(u, [&](float r) { return std::sqrt(std::min(alpha(r), 1.0F)); }),
                {black}, material, paints_);
  }

  void read_coated() {
    approximate("a closed form of its two layers");
    material_.model = MaterialModel::coated;
    read_base("reflectance", 0.5F);
    material_.refraction_index = index();
    read_roughness(material_, false, 0);
    parameters_.ignore({"maxdepth", "nsamples"});
  }

  /// Ks is a substrate's reflectance head on, and scales all that the others reflect.
  void read_gloss(const Paint& given) {
    const Rgb color = min(white, max(black, given.color));
    const float peak = max_component(color);
    const bool is_substrate = kind_.text == "substrate";
    if (is_substrate) material_.reflectance = peak;
    if (is_substrate && color == grey(peak) && !given.map) return;
    LayerValues<float>& layers = material_.layers.edit();
    layers.specular = is_substrate ? 1 : peak;
    if (peak > 0) layers.specular_color = min(white, (1 / peak) * color);
    if (!given.map) return;
    LayerMaps<Id<scene::TextureMap>>& maps = material_.layer_maps.edit();
    (is_substrate ? maps.specular_color : maps.specular) = paints_.add_map(given);
  }

  void read_plastic() {
    approximate("a matte base under a clear coat");
    const float usual = kind_.text == "substrate" ? 0.5F : 0.25F;
    material_.model = MaterialModel::surface;
    read_base("Kd", usual);
    material_.refraction_index = index();
    read_roughness(material_, true, 0.1F);
    read_gloss(paint("Ks", usual));
    if (kind_.text != "uber") return;
    if (const Paint mirror = paint("Kr", 0); max_component(mirror.color) > 0) {
      material_.layers.edit().clearcoat = std::clamp(average(mirror.color), 0.0F, 1.0F);
      material_.layer_maps.edit().clearcoat = paints_.add_map(mirror);
    }
    const Paint passed = paint("Kt", 0);
    if (const float peak = max_component(passed.color); peak > 1e-6F) {
      const scene::Material glass{.transparent = min(white, max(black, (1 / peak) * passed.color)),
                                  .refraction_index = material_.refraction_index,
                                  .model = MaterialModel::surface,
                                  .is_interface = true};
      material_ = blended(material_, glass, {grey(peak), passed.map}, paints_);
    }
    set_alpha(paints_.grey_of(paint("opacity", 1)), material_, paints_);
  }

  /// Returns the coat's index.
  float read_metal_coat() {
    approximate("its metal under a clear coat of glass");
    scene::Material coat;
    read_roughness(coat, false, 0, "interface.");
    LayerValues<float>& layers = material_.layers.edit();
    layers.clearcoat = 1;
    layers.clearcoat_roughness = coat.roughness;
    if (coat.surface_map) material_.layer_maps.edit().clearcoat_roughness = coat.surface_map;
    parameters_.ignore({"thickness", "albedo", "g", "maxdepth", "nsamples"});
    return std::max(0.01F, index("interface.eta"));
  }

  void read_conductor() {
    const bool is_coated = kind_.text == "coatedconductor";
    const float outside = is_coated ? read_metal_coat() : 1;
    const std::string prefix = is_coated ? "conductor." : "";
    const bool is_v3 = kind_.text == "metal";
    read_roughness(material_, is_v3, is_v3 ? 0.01F : 0, prefix);
    read_base("reflectance", 1);
    const std::optional<Rgb> eta = color(prefix + "eta");
    const std::optional<Rgb> k = color(prefix + "k");
    material_.model = MaterialModel::conductor;
    scene::Conductor metal{eta.value_or(named_index("metal-Cu-eta").value_or(white)),
                           k.value_or(named_index("metal-Cu-k").value_or(white))};
    // With eta and k a reflectance tints them; alone it stands for the metal that has it.
    if (!eta && !k && parameters_.find("reflectance") != nullptr) {
      if (material_.color_map) {
        material_.model = MaterialModel::surface;
        set_surface(paints_.paint_of(grey(material_.roughness), material_.surface_map), {white},
                    material_, paints_);
        return;
      }
      const auto extinction = [](float r) {
        return 2 * std::sqrt(std::min(r, 0.9999F) / (1 - std::min(r, 0.9999F)));
      };
      const Rgb reflectance = std::exchange(material_.diffuse, white);
      metal = {white,
               {extinction(reflectance.r), extinction(reflectance.g), extinction(reflectance.b)}};
    }
    material_.conductor =
        description_.conductors.add({(1 / outside) * metal.eta, (1 / outside) * metal.k});
  }

  void read_glass() {
    material_.model = MaterialModel::surface;
    material_.loses_multiscatter = true;
    material_.is_interface = true;
    material_.is_thin = kind_.text == "thindielectric";
    material_.transparent = color("Kt").value_or(white);
    material_.refraction_index = index();
    read_roughness(material_, kind_.text == "glass", 0);
    if (color("Kr").value_or(white) != white) approximate("glass whose reflection is not tinted");
  }

  void read_disney() {
    approximate("glTF's layers");
    const Paint coat = scalar("clearcoat", 0);
    material_ = to_material({.color = paint("color", 0.5F),
                             .metallic = scalar("metallic", 0),
                             .roughness = scalar("roughness", 0.5F),
                             .specular_transmission = scalar("spectrans", 0),
                             .index = index(),
                             .specular_tint = number("speculartint", 0),
                             .anisotropy = number("anisotropic", 0),
                             .sheen = scalar("sheen", 0),
                             .sheen_tint = number("sheentint", 0.5F),
                             .clearcoat = {0.25F * coat.color, coat.map},
                             .clearcoat_gloss = number("clearcoatgloss", 1),
                             .is_thin = parameters_.flag("thin").value_or(false),
                             .diffuse_transmission = scalar("difftrans", 1)},
                            paints_);
    const Rgb distance = color("scatterdistance").value_or(black);
    if (max_component(distance) > 0 && !material_.is_thin) set_subsurface(distance);
    parameters_.ignore({"flatness"});
  }

  void read_leaf() {
    if (kind_.text == "diffusetransmission") {
      const Paint scale = scalar("scale", 1);
      const Paint reflected = paints_.product(scale, paint("reflectance", 0.25F));
      set_translucence(reflected, paints_.product(scale, paint("transmittance", 0.25F)), material_,
                       paints_);
      return;
    }
    const Paint base = paint("Kd", 0.25F);
    const Paint reflected = paint("reflect", 0.5F);
    set_translucence(paints_.product(base, reflected),
                     paints_.product(base, paint("transmit", 0.5F)), material_, paints_);
    read_roughness(material_, true, 0.1F);
    const Paint gloss = paint("Ks", 0.25F);
    if (is_black(gloss.color)) return;
    approximate("one whose gloss only reflects");
    read_gloss(paints_.product(gloss, reflected));
  }

  void set_subsurface(Rgb free_path) {
    LayerValues<float>& layers = material_.layers.edit();
    layers.subsurface = 1;
    layers.subsurface_radius = min(grey(1e9F), max(grey(1e-9F), free_path));
  }

  void read_subsurface() {
    approximate("a random walk under a clear coat");
    material_.model = MaterialModel::surface;
    material_.refraction_index = index("eta", 1.33F);
    read_roughness(material_, parameters_.is_v3(), 0);
    const bool is_v3 = kind_.text == "kdsubsurface";
    if (is_v3 || parameters_.peek("reflectance") != nullptr) {
      read_base(is_v3 ? "Kd" : "reflectance", 0.5F);
      set_subsurface(number("scale", 1) * color("mfp").value_or(white));
      parameters_.ignore({"g"});
      return;
    }
    // Only the reduced coefficients show. The albedo of a deep slab is van de Hulst's.
    const Medium medium = read_coefficients(parameters_, "name", whole_milk);
    const auto [r, g, b] = max(grey(1e-9F), medium.absorption) +
                           (1 - medium.asymmetry) * max(black, medium.scattering);
    const auto albedo = [](float absorption, float extinction) {
      const float s = std::sqrt(std::clamp(absorption / extinction, 0.0F, 1.0F));
      return (1 - s) * (1 - 0.139F * s) / (1 + 1.17F * s);
    };
    material_.diffuse = {albedo(medium.absorption.r, r), albedo(medium.absorption.g, g),
                         albedo(medium.absorption.b, b)};
    set_subsurface({1 / r, 1 / g, 1 / b});
  }

  /// The amount is the share of the first in pbrt-v3, and of the second in pbrt-v4.
  scene::Material read_mix(const Names<Material>& named) {
    const Parameter* list = parameters_.find("materials");
    if (list != nullptr && list->texts.size() != 2) parameters_.reject("materials", "two names");
    const auto part = [&](size_t i, std::string_view name_in_v3) -> scene::Material {
      const std::optional<Token> name =
          list != nullptr ? list->texts[i] : parameters_.text(name_in_v3);
      if (!name) parameters_.tokens().fail(kind_, "a mix needs the names of two materials");
      if (const Material* found = named.find(name->text)) return description_.materials[found->id];
      parameters_.report_unknown(*name, "material");
      return {.diffuse = grey(0.5F)};
    };
    const std::array parts{part(0, "namedmaterial1"), part(1, "namedmaterial2")};
    const TextureType type = list != nullptr ? TextureType::scalar : TextureType::spectrum;
    const Paint amount = paint("amount", 0.5F, type);
    return list != nullptr ? blended(parts[0], parts[1], amount, paints_)
                           : blended(parts[1], parts[0], amount, paints_);
  }

  void read_relief() {
    if (const auto file = parameters_.text("normalmap"); file && !file->text.empty()) {
      material_.normal_map =
          description_.texture_maps.add(textures_.load(parameters_.tokens(), *file));
    }
    for (const std::string_view name : {"displacement", "bumpmap"}) {
      std::optional<Paint> bumps = textures_.paint(parameters_, name, TextureType::scalar);
      if (!bumps || !bumps->map || material_.normal_map) continue;  // pbrt uses one of the two.
      bumps->map->height_unit = HeightUnit::world;
      bumps->map->height = average(bumps->color);
      material_.bump_map = description_.texture_maps.add(*bumps->map);
    }
  }

  const Token& kind_;
  Parameters& parameters_;
  Textures& textures_;
  Paints& paints_;
  scene::Description& description_;
  scene::Material material_;
};

}  // namespace

scene::Material read_material(Parameters& parameters, Textures& textures,
                              const Names<Material>& named) {
  return MaterialReader(parameters, textures, textures.paints().description()).read(named);
}

}  // namespace lancer::pbrt
