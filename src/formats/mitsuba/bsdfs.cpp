#include "formats/mitsuba/bsdfs.h"

#include "formats/layering.h"
#include "formats/mitsuba/materials.h"

namespace lancer::mitsuba {
namespace {

using scene::Material;

bool is_null(const Material& material) {
  return material == Material{.transparent = white, .is_interface = true};
}

}  // namespace

const Sides& Bsdfs::read(const Element& element) {
  if (const auto known = by_element_.find(&element); known != by_element_.end())
    return known->second;
  const Nesting nesting(element);
  const Plugin bsdf(element);
  const Sides sides = translate(bsdf);
  bsdf.finish();
  if (paints_.take_simplified()) element.warn(Paints::simplified_warning);
  return by_element_[&element] = sides;
}

Sides Bsdfs::translate(const Plugin& bsdf) {
  const std::string_view type = bsdf.type();
  if (type == "twosided") return two_sided(bsdf);
  if (type == "mask") return masked(inner(bsdf), textures_.scalar(bsdf, "opacity", 0.5F));
  if (type == "bumpmap" || type == "bump" || type == "normalmap") return with_relief(bsdf);
  if (type == "coating" || type == "roughcoating") return coated(bsdf);
  if (type == "blendbsdf") return blend(bsdf);
  if (type == "mixturebsdf" || type == "mixture") return mixture(bsdf);
  const Material front = read_material(bsdf, textures_);
  // Only what lets light through has a back.
  const bool has_back =
      front.is_interface || front.is_thin || front.layers->diffuse_transmission > 0;
  return {front, has_back ? front : Material{}};
}

Sides Bsdfs::inner(const Plugin& bsdf) {
  const Element* nested = bsdf.only("bsdf");
  if (nested == nullptr) bsdf.element().fail("this needs a <bsdf> inside it");
  return read(*nested);
}

Sides Bsdfs::two_sided(const Plugin& bsdf) {
  const std::vector<const Element*> nested = bsdf.nested("bsdf");
  if (nested.empty() || nested.size() > 2)
    bsdf.element().fail("this needs one <bsdf> inside it, or one for each side");
  return {read(*nested.front()).front, read(*nested.back()).front};
}

Sides Bsdfs::masked(Sides sides, const Paint& opacity) {
  Material& front = sides.front;
  set_alpha(paints_.product(opacity, paints_.paint_of(grey(front.alpha), front.alpha_map)), front,
            paints_);
  sides.back.alpha = front.alpha;
  sides.back.alpha_map = front.alpha_map;
  return sides;
}

Sides Bsdfs::with_relief(const Plugin& bsdf) {
  Sides sides = inner(bsdf);
  const Element* texture = bsdf.only("texture");
  if (texture == nullptr) bsdf.element().fail("this needs a <texture> inside it");
  const bool is_bump = bsdf.type() != "normalmap";
  Paint relief = is_bump ? textures_.read_scalar(*texture) : Paint(textures_.read(*texture));
  const double scale = bsdf.number("scale", 1);
  if (!relief.map) return sides;
  if (is_bump) {
    relief.map->height_unit = HeightUnit::world;
    relief.map->height = scale * relief.color.g;
  }
  const auto slot = is_bump ? &Material::bump_map : &Material::normal_map;
  sides.front.*slot = sides.back.*slot = paints_.add_map(relief);
  return sides;
}

Sides Bsdfs::coated(const Plugin& bsdf) {
  Sides sides = inner(bsdf);
  if (sides.front.is_interface || sides.front.mix.first) {
    bsdf.approximate("what is under it, since that is glass or a blend");
    bsdf.ignore_rest();
    return sides;
  }
  bsdf.approximate("a closed form of its two layers");
  const bool is_alike = sides.back == sides.front;
  add_coat(bsdf, textures_, sides.front);
  if (is_alike) sides.back = sides.front;
  return sides;
}

Sides Bsdfs::blend(const Plugin& bsdf) {
  const Paint weight = textures_.scalar(bsdf, "weight", 0.5F);
  const std::vector<Sides> both = parts(bsdf, 2);
  return mixed(both[0], both[1], weight);
}

/// Weights that add up to less than 1 lose light, and those that add up to more are scaled down.
Sides Bsdfs::mixture(const Plugin& bsdf) {
  const std::vector<double> weights = bsdf.numbers("weights");
  const std::vector<Sides> all = parts(bsdf, weights.size());
  Sides sum;
  double total = 0;
  for (size_t i = 0; i < all.size(); ++i) {
    if (weights[i] <= 0) continue;
    total += weights[i];
    sum = mixed(sum, all[i], {weights[i] / total * white});
  }
  return total < 1 - 1e-6 ? mixed({}, sum, {total * white}) : sum;
}

std::vector<Sides> Bsdfs::parts(const Plugin& bsdf, size_t count) {
  std::vector<Sides> found;
  for (const Element* nested : bsdf.nested("bsdf")) found.push_back(read(*nested));
  if (found.empty() || found.size() != count) {
    bsdf.element().fail(
        "a blend needs two <bsdf> inside it, and a mixture one for each of its weights");
  }
  return found;
}

Sides Bsdfs::mixed(const Sides& first, const Sides& second, const Paint& amount) {
  if (is_null(first.front) && !is_null(second.front)) return masked(second, amount);
  if (is_null(second.front) && !is_null(first.front))
    return masked(first, paints_.mix({white}, {black}, amount));
  const Material front = blended(first.front, second.front, amount, paints_);
  const bool is_alike = first.back == first.front && second.back == second.front;
  return {front, is_alike ? front : blended(first.back, second.back, amount, paints_)};
}

}  // namespace lancer::mitsuba
