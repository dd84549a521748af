#include "formats/mitsuba/textures.h"

#include <fmt/format.h>

#include "formats/bitmaps.h"
#include "formats/mitsuba/texture_mapping.h"

namespace lancer::mitsuba {

using scene::TextureMap;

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
  return paints_.mean(texture);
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
  Texture texture = read(element);
  // From Mitsuba 2 on, a checkerboard that gives a number has its colours the other way round.
  if (texture.map && texture.map->pattern == Pattern::checker && !element.is_legacy)
    std::swap(texture.map->first, texture.map->second);
  if (texture.has_vertex_colors) element.warn("a mesh's attribute is left out, except as a colour");
  return scalars_[&element] = paints_.grey_of(texture, luminance_weights);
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
    if (!texture) texture = paints_.description().textures.add({path, TextureImage::open(path)});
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
  map.holds_color = !plugin.flag("raw", false) && gamma <= 0 && channel != "a";
  if (!channel.empty()) {
    const size_t picked = std::string_view("rgba").find(channel);
    if (channel.size() > 1 || picked == std::string_view::npos)
      plugin.reject("channel", "r, g, b or a");
    map.channel = static_cast<TextureChannel>(picked + 1);
  }
  if (gamma > 0 && gamma != 1 && channel != "a")
    map.texture = paints_.add_image(with_gamma(*paints_.image_of(map).bitmap(), gamma));
}

Paint Textures::checkerboard(const Plugin& plugin, ColorUse use) {
  TextureMap map = read_mapping(plugin);
  map.pattern = Pattern::checker;
  map.tile = 0.5 * map.tile;
  const Paint even = color(plugin, "color0", 0.4F, use);
  return paints_.pattern(map, even, color(plugin, "color1", 0.2F, use));
}

Texture Textures::product(const Plugin& plugin, ColorUse use) {
  std::vector<const Element*> nested = plugin.nested("texture");
  std::erase(nested, plugin.find("scale"));
  const Texture texture = nested.empty() ? color(plugin, "value", 1, use) : read(*nested[0], use);
  return {paints_.product(texture, color(plugin, "scale", 1)), texture.has_vertex_colors};
}

}  // namespace lancer::mitsuba
