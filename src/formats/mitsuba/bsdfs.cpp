#include "formats/mitsuba/bsdfs.h"

#include "formats/mitsuba/materials.h"

namespace lancer::mitsuba {
namespace {

using scene::Material;

bool is_matte(const Material& material) {
  return material == Material{.diffuse = material.diffuse, .color_map = material.color_map};
}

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
  return by_element_[&element] = sides;
}

Sides Bsdfs::translate(const Plugin& bsdf) {
  const std::string_view type = bsdf.type();
  if (type == "twosided") return two_sided(bsdf);
  if (type == "mask")
    return masked(inner(bsdf), textures_.scalar(bsdf, "opacity", 0.5F), bsdf.element());
  if (type == "bumpmap" || type == "bump" || type == "normalmap") return with_relief(bsdf);
  if (type == "coating" || type == "roughcoating") return coated(bsdf);
  if (type == "blendbsdf") return blend(bsdf);
  if (type == "mixturebsdf" || type == "mixture") return mixture(bsdf);
  const Material front = read_material(bsdf, textures_, description_);
  // Only what lets light through has a back.
  return {front, front.is_interface || front.is_thin ? front : Material{}};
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

Sides Bsdfs::masked(Sides sides, const Paint& opacity, const Element& at) {
  Material& front = sides.front;
  const bool has_mask = front.alpha < 1 || front.alpha_map;
  set_alpha(has_mask ? textures_.combine({opacity, paint_of(grey(front.alpha), front.alpha_map)},
                                         at, [](auto values) { return values[0] * values[1]; })
                     : opacity,
            front, description_);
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
  sides.front.*slot = sides.back.*slot = description_.texture_maps.add(*relief.map);
  return sides;
}

Sides Bsdfs::coated(const Plugin& bsdf) {
  Sides sides = inner(bsdf);
  if (sides.front.model != MaterialModel::lab || sides.front.is_interface) {
    bsdf.approximate("what is under it, since that is not matte");
    bsdf.ignore_rest();
    return sides;
  }
  bsdf.approximate("a closed form of its two layers");
  const bool is_alike = sides.back == sides.front;
  add_coat(bsdf, textures_, description_, sides.front);
  if (is_alike) sides.back = sides.front;
  return sides;
}

Sides Bsdfs::blend(const Plugin& bsdf) {
  const Paint second = textures_.scalar(bsdf, "weight", 0.5F);
  const Paint first = textures_.combine({second}, bsdf.element(),
                                        [](auto values) { return max(black, white - values[0]); });
  return weighted_sum(bsdf, {first, second});
}

Sides Bsdfs::mixture(const Plugin& bsdf) {
  std::vector<Paint> weights;
  for (const double weight : bsdf.numbers("weights"))
    weights.push_back({std::max(0.0, weight) * white});
  return weighted_sum(bsdf, weights);
}

/// It is exact for matte parts, and where one of two is a hole.
Sides Bsdfs::weighted_sum(const Plugin& bsdf, const std::vector<Paint>& weights) {
  const Element& at = bsdf.element();
  std::vector<Sides> parts;
  for (const Element* nested : bsdf.nested("bsdf")) parts.push_back(read(*nested));
  if (parts.empty() || parts.size() != weights.size())
    at.fail("a blend needs two <bsdf> inside it, and a mixture one for each of its weights");
  if (parts.size() == 2 && is_null(parts[0].front)) return masked(parts[1], weights[1], at);
  if (parts.size() == 2 && is_null(parts[1].front)) return masked(parts[0], weights[0], at);

  const auto sum_on = [&](Material Sides::* side) {
    std::vector<Paint> factors = weights;
    for (const Sides& part : parts)
      factors.push_back(paint_of((part.*side).diffuse, (part.*side).color_map));
    const Paint sum = textures_.combine(factors, at, [&](std::span<const Rgb> values) {
      Rgb total;
      for (size_t i = 0; i < parts.size(); ++i) total += values[i] * values[parts.size() + i];
      return min(white, total);
    });
    return Material{
        .diffuse = sum.color,
        .color_map = sum.map ? description_.texture_maps.add(*sum.map) : Id<scene::TextureMap>{}};
  };
  if (std::ranges::all_of(parts, is_matte, &Sides::front) &&
      std::ranges::all_of(parts, is_matte, &Sides::back)) {
    const bool has_back =
        !std::ranges::all_of(parts, [](const Sides& part) { return part.back == Material{}; });
    return {sum_on(&Sides::front), has_back ? sum_on(&Sides::back) : Material{}};
  }
  const auto share = [&](const Paint& weight) { return average(textures_.mean(weight)); };
  const auto largest = std::ranges::max_element(weights, {}, share);
  if (share(*largest) != 1) bsdf.approximate("the part with the largest share");
  return parts[largest - weights.begin()];
}

Paint Bsdfs::paint_of(Rgb color, Id<scene::TextureMap> map) const {
  return {color, map ? std::optional(description_.texture_maps[map]) : std::nullopt};
}

}  // namespace lancer::mitsuba
