#include "formats/pbrt/materials.h"

#include <utility>

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

constexpr auto parameters_of_v3 = std::to_array<std::string_view>(
    {"Kd", "Ks", "Kr", "Kt", "sigma", "roughness", "uroughness", "vroughness", "remaproughness",
     "eta", "index", "k", "opacity", "bumpmap", "color", "metallic", "amount", "namedmaterial1",
     "namedmaterial2"});

class MaterialReader {
 public:
  MaterialReader(Parameters& parameters, Textures& textures, scene::Description& description)
      : kind_(parameters.kind()),
        parameters_(parameters),
        textures_(textures),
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
    } else {
      read_stand_in();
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

  void read_base(std::string_view name, float otherwise) {
    const Paint paint =
        textures_.paint(parameters_, name, TextureType::spectrum).value_or(Paint{grey(otherwise)});
    material_.diffuse = max(black, paint.color);
    if (paint.map) {
      material_.color_map = description_.texture_maps.add(*paint.map);
    } else {
      material_.diffuse = min(white, material_.diffuse);
    }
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
    material_.model = MaterialModel::coated;
    read_base("reflectance", 0.5F);
    read_index();
    read_roughness(false, 0);
    parameters_.ignore({"maxdepth", "nsamples"});
  }

  void read_plastic() {
    approximate("a matte base under a clear coat");
    const float usual = kind_.text == "substrate" ? 0.5F : 0.25F;
    material_.model = MaterialModel::surface;
    read_base("Kd", usual);
    read_index();
    read_roughness(true, 0.1F);
    // Ks is a substrate's reflectance, and scales that of the others.
    const float index = material_.refraction_index;
    const float fresnel = kind_.text == "substrate" ? 1 : square((index - 1) / (index + 1));
    material_.reflectance =
        std::clamp(average(color("Ks").value_or(grey(usual))) * fresnel, 0.0F, 1.0F);
    if (auto opacity = textures_.paint(parameters_, "opacity", TextureType::spectrum)) {
      // An alpha map would show the image's alpha, where pbrt takes its colour.
      if (opacity->map && textures_.bitmap_of(*opacity->map)->has_alpha)
        opacity = textures_.changed(*opacity, std::identity());
      set_alpha(*opacity, material_, description_);
    }
  }

  void read_conductor() {
    const bool is_coated = kind_.text == "coatedconductor";
    if (is_coated) {
      approximate("its metal alone");
      parameters_.ignore({"interface.roughness", "interface.uroughness", "interface.vroughness",
                          "interface.eta", "thickness", "albedo", "g", "maxdepth", "nsamples"});
    }
    const std::string prefix = is_coated ? "conductor." : "";
    const bool is_v3 = kind_.text == "metal";
    read_roughness(is_v3, is_v3 ? 0.01F : 0, prefix);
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
        material_.metallic = 1;
        return;
      }
      const auto extinction = [](float r) {
        return 2 * std::sqrt(std::min(r, 0.9999F) / (1 - std::min(r, 0.9999F)));
      };
      const Rgb reflectance = std::exchange(material_.diffuse, white);
      metal = {white,
               {extinction(reflectance.r), extinction(reflectance.g), extinction(reflectance.b)}};
    }
    material_.conductor = description_.conductors.add(metal);
  }

  void read_glass() {
    material_.model = MaterialModel::surface;
    material_.loses_multiscatter = true;
    material_.is_interface = true;
    material_.is_thin = kind_.text == "thindielectric";
    material_.transparent = color("Kt").value_or(white);
    read_index();
    read_roughness(kind_.text == "glass", 0);
    if (color("Kr").value_or(white) != white) approximate("glass whose reflection is not tinted");
  }

  void read_disney() {
    approximate("its colour, metallic and roughness");
    material_.model = MaterialModel::surface;
    read_base("color", 0.5F);
    read_index();
    material_.metallic = std::clamp(number("metallic", 0), 0.0F, 1.0F);
    material_.roughness = std::clamp(number("roughness", 0.5F), 0.0F, 1.0F);
  }

  void read_stand_in() {
    approximate("a matte one");
    const bool is_translucent = kind_.text == "translucent" || kind_.text == "diffusetransmission";
    read_base(parameters_.peek("Kd") != nullptr ? "Kd" : "reflectance",
              is_translucent ? 0.25F : 0.5F);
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
    const Rgb amount = min(
        white, max(black, textures_.constant(parameters_, "amount", type).value_or(grey(0.5F))));
    const Rgb of_second = list != nullptr ? amount : white - amount;
    const auto is_plain = [](const scene::Material& material) {
      return material == scene::Material{.diffuse = material.diffuse};
    };
    if (std::ranges::all_of(parts, is_plain))
      return {.diffuse = (white - of_second) * parts[0].diffuse + of_second * parts[1].diffuse};
    if (of_second != black && of_second != white) approximate("the one with the larger share");
    return parts[average(of_second) > 0.5F ? 1 : 0];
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
  scene::Description& description_;
  scene::Material material_;
};

}  // namespace

Material Materials::add(Parameters& parameters) {
  const scene::Material material =
      MaterialReader(parameters, textures_, description_).read(by_name_);
  return {description_.materials.add(material),
          parameters.is_v3() ? std::make_shared<Parameters>(parameters) : nullptr};
}

void Materials::define(Statement& statement) {
  const Token& name = statement.names[0];
  Parameters& parameters = statement.parameters;
  if (!parameters.is_v3() && by_name_.find(name.text) != nullptr)
    parameters.tokens().fail(name, "a material of this name is already defined");
  Material material{scene::Description::default_material};
  try {
    if (parameters.is_broken()) throw Abandoned();
    const auto kind = parameters.word("type");
    if (!kind)
      parameters.tokens().fail(statement.keyword, "a named material needs a \"string type\"");
    parameters.name_after(*kind);
    material = add(parameters);
  } catch (const Abandoned&) {
    by_name_.define(name.text, material);  // If it is broken, its uses are not too.
    throw;
  }
  by_name_.define(name.text, material);
}

Id<scene::Material> Materials::on_shape(const Material& material, Parameters& shape) {
  if (!material.parameters) return material.id;
  Parameters own = shape.select(parameters_of_v3);
  if (own.is_empty()) return material.id;
  own.name_after(material.parameters->kind());
  own.inherit(*material.parameters);
  return add(own).id;
}

}  // namespace lancer::pbrt
