#include "formats/pbrt/materials.h"

#include <utility>

#include <fmt/format.h>

#include "formats/pbrt/spectra.h"

namespace lancer::pbrt {
namespace {

using scene::Model;

class MaterialReader {
 public:
  MaterialReader(Parameters& parameters, Textures& textures, scene::Description& description)
      : kind_(parameters.kind()),
        parameters_(parameters),
        textures_(textures),
        description_(description) {}

  scene::Material read(const NamedMaterials& named) {
    const std::string_view kind = kind_.text;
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
      material_.mirror = textures_.constant(parameters_, "Kr").value_or(grey(0.9F));
    } else if (kind == "interface" || kind == "none" || kind.empty()) {
      material_.transparent = white;
    } else if (kind == "disney") {
      read_disney();
    } else {
      return stand_in(named);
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

  float number(std::string_view name, float otherwise) {
    const std::optional<Rgb> value = textures_.constant(parameters_, name);
    return value ? value->g : otherwise;
  }

  void read_base(std::string_view name, float otherwise) {
    const Paint paint = textures_.paint(parameters_, name).value_or(Paint{grey(otherwise)});
    material_.diffuse = max(black, paint.color);
    if (paint.map) material_.color_map = description_.texture_maps.add(*paint.map);
  }

  void read_index() {
    material_.refraction_index = number("eta", number("index", 1.5F));
    if (material_.refraction_index <= 0)
      parameters_.tokens().fail(kind_, "the index of refraction must be above 0");
  }

  void read_roughness(bool is_v3, float otherwise, const std::string& prefix = "") {
    const bool remaps = parameters_.flag("remaproughness").value_or(true);
    const float both = number(prefix + "roughness", otherwise);
    const auto alpha = [&](const char* name) {
      const float roughness = std::max(0.0F, number(prefix + name, both));
      if (!remaps || (roughness == 0 && otherwise == 0)) return roughness;
      if (!is_v3) return std::sqrt(roughness);
      const float x = std::log(std::max(roughness, 1e-3F));
      return 1.62142F + x * (0.819955F + x * (0.1734F + x * (0.0171201F + x * 0.000640711F)));
    };
    const float u = alpha("uroughness");
    const float v = alpha("vroughness");
    if (u != v)
      parameters_.tokens().warn(kind_,
                                "roughness that differs in u and v is approximated by its mean");
    material_.roughness = std::min(1.0F, std::sqrt(std::sqrt(u * v)));
  }

  void read_coated() {
    approximate("a closed form of its two layers");
    material_.model = Model::coated;
    read_base("reflectance", 0.5F);
    read_index();
    read_roughness(false, 0);
    parameters_.ignore({"maxdepth", "nsamples"});
  }

  void read_plastic() {
    approximate("a matte base under a clear coat");
    const float usual = kind_.text == "substrate" ? 0.5F : 0.25F;
    material_.model = Model::surface;
    read_base("Kd", usual);
    read_index();
    read_roughness(true, 0.1F);
    // Ks is a substrate's reflectance, and scales that of the others. The index that gives it:
    const float index = material_.refraction_index;
    const float specular = average(textures_.constant(parameters_, "Ks").value_or(grey(usual)));
    const float root = std::sqrt(
        std::clamp(specular * (kind_.text == "substrate" ? 1 : square((index - 1) / (index + 1))),
                   1e-6F, 0.9F));
    material_.refraction_index = (1 + root) / (1 - root);
    if (const auto opacity = textures_.paint(parameters_, "opacity"))
      set_alpha(*opacity, material_, description_);
  }

  void read_conductor() {
    const bool is_coated = kind_.text == "coatedconductor";
    if (is_coated) approximate("its metal alone");
    const std::string prefix = is_coated ? "conductor." : "";
    const bool is_v3 = kind_.text == "metal";
    read_roughness(is_v3, is_v3 ? 0.01F : 0, prefix);
    read_base("reflectance", 1);
    const std::optional<Rgb> eta = textures_.constant(parameters_, prefix + "eta");
    const std::optional<Rgb> k = textures_.constant(parameters_, prefix + "k");
    material_.model = Model::conductor;
    scene::Conductor metal{eta.value_or(named_spectrum("metal-Cu-eta").value_or(white)),
                           k.value_or(named_spectrum("metal-Cu-k").value_or(white))};
    // With eta and k a reflectance tints them; alone it stands for the metal that has it.
    if (!eta && !k && parameters_.find("reflectance") != nullptr) {
      if (material_.color_map) {
        material_.model = Model::surface;
        material_.metallic = 1;
        return;
      }
      const auto extinction = [](float r) {
        return 2 * std::sqrt(std::min(r, 0.9999F) / (1 - std::min(r, 0.9999F)));
      };
      const Rgb color = std::exchange(material_.diffuse, white);
      metal = {white, {extinction(color.r), extinction(color.g), extinction(color.b)}};
    }
    material_.conductor = description_.conductors.add(metal);
  }

  void read_glass() {
    material_.model = Model::surface;
    material_.loses_rebounds = true;
    material_.is_thin = kind_.text == "thindielectric";
    material_.transparent = textures_.constant(parameters_, "Kt").value_or(white);
    read_index();
    read_roughness(kind_.text == "glass", 0);
    if (textures_.constant(parameters_, "Kr").value_or(white) != white)
      approximate("glass whose reflection is not tinted");
  }

  void read_disney() {
    approximate("its colour, metallic and roughness");
    material_.model = Model::surface;
    read_base("color", 0.5F);
    read_index();
    material_.metallic = std::clamp(number("metallic", 0), 0.0F, 1.0F);
    material_.roughness = std::clamp(number("roughness", 0.5F), 0.0F, 1.0F);
  }

  scene::Material stand_in(const NamedMaterials& named) {
    const Parameter* parts = parameters_.find("materials");
    if (parts == nullptr) parts = parameters_.find("namedmaterial1");
    if (kind_.text == "mix" && parts != nullptr && !parts->texts.empty()) {
      const auto first = named.find(parts->texts[0].text);
      if (first == named.end())
        parameters_.tokens().fail(parts->texts[0], "no material of this name comes before this");
      approximate("the first of its two");
      return description_.materials[first->second];
    }
    approximate("a matte one");
    read_base(parameters_.find("Kd") != nullptr ? "Kd" : "reflectance", 0.5F);
    return material_;
  }

  void read_relief() {
    if (const auto file = parameters_.text("normalmap")) {
      material_.normal_map =
          description_.texture_maps.add(upright_map(textures_.load(parameters_.tokens(), *file)));
    }
    for (const std::string_view name : {"displacement", "bumpmap"}) {
      std::optional<Paint> bumps = textures_.paint(parameters_, name);
      if (!bumps || !bumps->map) continue;
      bumps->map->height = average(bumps->color);
      material_.bump_map = description_.texture_maps.add(*bumps->map);
    }
  }

  const Token& kind_;
  Parameters& parameters_;
  Textures& textures_;
  scene::Description& description_;
  scene::Material material_;
};

}  // namespace

scene::Material read_material(Parameters& parameters, Textures& textures,
                              const NamedMaterials& named, scene::Description& description) {
  return MaterialReader(parameters, textures, description).read(named);
}

void set_alpha(const Paint& alpha, scene::Material& material, scene::Description& description) {
  material.alpha = std::clamp(average(alpha.color), 0.0F, 1.0F);
  if (alpha.map) material.alpha_map = description.texture_maps.add(*alpha.map);
}

}  // namespace lancer::pbrt
