#include "formats/mitsuba/indices.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/spectra.h"

namespace lancer::mitsuba {
namespace {

constexpr double air_index = 1.000277;

struct Substance {
  std::string_view name;
  double index;
};

constexpr auto substances = std::to_array<Substance>({
    {"acetone", 1.36},
    {"acrylic glass", 1.49},
    {"air", air_index},
    {"amber", 1.55},
    {"benzene", 1.501},
    {"bk7", bk7_index},
    {"bromine", 1.661},
    {"carbon dioxide", 1.00045},
    {"carbon tetrachloride", 1.461},
    {"diamond", 2.419},
    {"ethanol", 1.361},
    {"fused quartz", 1.458},
    {"glycerol", 1.4729},
    {"helium", 1.00004},
    {"hydrogen", 1.00013},
    {"pet", 1.575},
    {"polypropylene", polypropylene_index},
    {"pyrex", 1.47},
    {"silicone oil", 1.52045},
    {"sodium chloride", 1.544},
    {"vacuum", 1},
    {"water", 1.333},
    {"water ice", 1.31},
});

std::optional<scene::Conductor> named_metal(std::string_view name) {
  if (equal_ignoring_case(name, "none"))
    return scene::Conductor{black, white};     // A perfect mirror.
  name = name.substr(0, name.find("_palik"));  // Another measurement of the same metal.
  const std::optional<Rgb> eta = named_index(fmt::format("metal-{}-eta", name));
  const std::optional<Rgb> k = named_index(fmt::format("metal-{}-k", name));
  if (!eta || !k) return std::nullopt;
  return scene::Conductor{*eta, *k};
}

}  // namespace

float checked_index(const Plugin& bsdf, std::string_view name, double otherwise) {
  if (const Element* given = bsdf.find(name); given != nullptr && given->tag == "string") {
    const auto* found =
        std::ranges::find(substances, lower_case(given->required("value")), &Substance::name);
    if (found == substances.end()) bsdf.reject(name, "a number, or a substance such as \"water\"");
    return static_cast<float>(found->index);
  }
  const double index = bsdf.number(name, otherwise);
  if (index < 0.01 || index > 100) bsdf.reject(name, "between 0.01 and 100");
  return static_cast<float>(index);
}

float relative_index(const Plugin& bsdf, double usual_inside) {
  return checked_index(bsdf, "int_ior", usual_inside) / checked_index(bsdf, "ext_ior", air_index);
}

scene::Conductor read_metal(const Plugin& bsdf, Textures& textures) {
  const std::string_view name = bsdf.text("material", bsdf.is_legacy() ? "Cu" : "none");
  std::optional<scene::Conductor> named = named_metal(name);
  if (!named) {
    bsdf.find("material")->warn(fmt::format("the metal \"{:.40}\" is approximated by Al", name));
    named = named_metal("Al");
  }
  scene::Conductor metal = named.value_or(scene::Conductor{});
  if (bsdf.find("eta") != nullptr) metal.eta = textures.constant(bsdf, "eta", 0);
  if (bsdf.find("k") != nullptr) metal.k = textures.constant(bsdf, "k", 1);
  const float outside = checked_index(bsdf, "ext_eta", 1);
  return {(1 / outside) * metal.eta, (1 / outside) * metal.k};
}

}  // namespace lancer::mitsuba
