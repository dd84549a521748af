#include "formats/mitsuba/textures.h"

#include <fmt/format.h>

#include "formats/bitmaps.h"
#include "formats/mitsuba/texture_mapping.h"
#include "formats/spectra.h"
#include "image/texels.h"

namespace lancer::mitsuba {
namespace {

using scene::TextureMap;

bool is_laid_alike(const TextureMap& a, const TextureMap& b) {
  return a.tile == b.tile && a.origin == b.origin && a.angle == b.angle;
}

}  // namespace

Texture Textures::color(const Plugin& owner, std::string_view name, float otherwise, ColorUse use) {
  const Element* found = owner.find(name);
  return found != nullptr ? read(*found, use) : Texture{{grey(otherwise)}};
}

Paint Textures::scalar(const Plugin& owner, std::string_view name, float otherwise) {
  const Element* found = owner.find(name);
  return found != nullptr ? read_scalar(*found) : Paint{grey(otherwise)};
}

Rgb Textures::constant(const Plugin& owner, std::string_view name, float otherwise, ColorUse use) {
  const Texture texture = color(owner, name, otherwise, use);
  if (texture.map || texture.has_vertex_colors)
    owner.find(name)->warn(fmt::format("a texture for '{}' is approximated by a constant", name));
  return mean(texture);
}

Texture Textures::read(const Element& element, ColorUse use) {
  if (const auto known = by_element_.find({&element, use}); known != by_element_.end())
    return known->second;
  if (element.tag != "texture") return {{color_of(element, use)}};
  const Nesting nesting(element);
  const Plugin plugin(element);
  const Texture texture = translate(plugin, use);
  plugin.finish();
  return by_element_[{&element, use}] = texture;
}

Paint Textures::read_scalar(const Element& element) {
  if (const auto known = scalars_.find(&element); known != scalars_.end()) return known->second;
  const Texture texture = read(element);
  if (texture.has_vertex_colors) element.warn("a mesh's attribute is left out, except as a colour");
  const bool is_grey = texture.color == grey(texture.color.r) &&
                       (!texture.map || is_plain_grey(bitmap_of(*texture.map)));
  return scalars_[&element] =
             is_grey ? Paint(texture) : combine({texture}, element, [](auto values) {
               return grey(luminance(values[0]));
             });
}

Texture Textures::translate(const Plugin& plugin, ColorUse use) {
  const std::string_view type = plugin.type();
  if (type == "bitmap") return {image(plugin)};
  if (type == "checkerboard") return {checkerboard(plugin, use)};
  if (type == "scale") return product(plugin, use);
  if (type == "vertexcolors" ||
      (type == "mesh_attribute" && plugin.text("name", "").ends_with("_color")))
    return {{plugin.size("scale", 1) * white}, true};
  plugin.approximate("a plain grey");
  plugin.ignore_rest();
  return {{grey(0.5F)}};
}

Id<scene::Texture> Textures::load(const Plugin& plugin) {
  const Element& name = plugin.filename();
  const std::filesystem::path path = name.file("value");
  Id<scene::Texture>& texture = by_path_[path];
  try {
    if (!texture) texture = description_.textures.add({path, read_texture(path)});
  } catch (const Error& failure) {
    name.fail(failure.what());
  }
  return texture;
}

Paint Textures::image(const Plugin& plugin) {
  TextureMap map = read_mapping(plugin);
  map.texture = load(plugin);
  read_lookup(plugin, map);
  read_encoding(plugin, map);
  return {white, map};
}

/// Mitsuba 3 has `raw`. Mitsuba 0.5 has `gamma`, where -1 is sRGB, and can pick one channel.
void Textures::read_encoding(const Plugin& plugin, TextureMap& map) {
  const double gamma = plugin.number("gamma", 0);
  const std::string_view channel = plugin.text("channel", "");
  const Bitmap& bitmap = bitmap_of(map);
  map.holds_color = !plugin.flag("raw", false) && gamma <= 0 && channel != "a";
  if (channel.empty() && (gamma <= 0 || gamma == 1)) return;
  const size_t picked = std::string_view("rgba").find(channel);
  if (channel.size() > 1 || picked == std::string_view::npos)
    plugin.reject("channel", "r, g, b or a");
  map.texture = add(baked(bitmap.size, [&](size_t texel) {
    auto [color, alpha] = texel_at(bitmap, texel);
    if (!channel.empty()) color = grey(std::array{color.r, color.g, color.b, alpha}[picked]);
    if (gamma <= 0) return map.holds_color && !bitmap.high_range ? linear_from_srgb(color) : color;
    return to_rgb({std::pow(color.r, gamma), std::pow(color.g, gamma), std::pow(color.b, gamma)});
  }));
}

Paint Textures::checkerboard(const Plugin& plugin, ColorUse use) {
  const Rgb even = constant(plugin, "color0", 0.4F, use);
  const Rgb odd = constant(plugin, "color1", 0.2F, use);
  TextureMap map = read_mapping(plugin);
  map.texture = add(two_by_two({even, odd, odd, even}));
  return {white, map};
}

Texture Textures::product(const Plugin& plugin, ColorUse use) {
  const Element* nested = plugin.only("texture");
  Texture texture = nested != nullptr ? read(*nested, use) : color(plugin, "value", 1, use);
  texture.color = min(texture.color * plugin.color("scale", white), limits::magnitude * white);
  return texture;
}

Paint Textures::combine(const std::vector<Paint>& operands, const Element& at,
                        const std::function<Rgb(std::span<const Rgb>)>& formula) {
  std::optional<TextureMap> map = std::ranges::max(operands, {}, [&](const Paint& paint) {
                                    return paint.map ? bitmap_of(*paint.map).size.area() : 0;
                                  }).map;
  std::vector<Rgb> values;
  for (const Paint& operand : operands) {
    const bool is_apart = map && operand.map && !is_laid_alike(*operand.map, *map);
    if (is_apart) at.warn("of two textures that are laid differently, one counts by its mean");
    values.push_back(is_apart ? mean(operand) : operand.color);
  }
  if (!map) return {formula(values)};
  const ImageSize size = bitmap_of(*map).size;
  map->texture = add(baked(size, [&](size_t texel) {
    const auto [row, column] = std::div(static_cast<int>(texel), size.width);
    const Vec2 centre{(column + 0.5) / size.width, (row + 0.5) / size.height};
    for (size_t i = 0; i < operands.size(); ++i) {
      const auto& [color, own] = operands[i];
      if (!own || !is_laid_alike(*own, *map)) continue;
      const Rgb stored = texel_at(bitmap_of(*own), centre).rgb;
      const bool is_srgb = own->holds_color && !bitmap_of(*own).high_range;
      values[i] = color * (is_srgb ? linear_from_srgb(stored) : stored);
    }
    return formula(values);
  }));
  return {white, map};
}

Rgb Textures::mean(const Paint& paint) const {
  return paint.map ? paint.color * mean_of(bitmap_of(*paint.map), paint.map->holds_color)
                   : paint.color;
}

const Bitmap& Textures::bitmap_of(const TextureMap& map) const {
  return *description_.textures[map.texture].bitmap;
}

Id<scene::Texture> Textures::add(Bitmap bitmap) {
  return description_.textures.add({{}, std::make_shared<Bitmap>(std::move(bitmap))});
}

}  // namespace lancer::mitsuba
