#include "formats/scn/textures.h"
#include "formats/scn/write_properties.h"
#include "scene/patterns.h"

namespace lancer::scn {
namespace {

using scene::TextureMap;

void write_place(ElementWriter element, const TextureMap& map) {
  if (map.pattern != Pattern::image || map.space != TextureSpace::uv)
    element.set("space", word_for(texture_spaces, map.space));
  if (map.wrap_u != Wrap::repeat) element.set("wrapU", word_for(wraps, map.wrap_u));
  if (map.wrap_v != Wrap::repeat) element.set("wrapV", word_for(wraps, map.wrap_v));
  if (map.space != TextureSpace::uv) {
    if (map.frame == scaling(splat(map.frame.x.x))) {
      element.set("scale", map.frame.x.x);
    } else {
      write_frame(element.add("Frame"), map.frame);
    }
    return;
  }
  if (map.origin != Vec2{}) {
    element.set("originU", map.origin.x);
    element.set("originV", map.origin.y);
  }
  if (map.angle != 0) element.set("angle", map.angle);
  if (map.uv_set != 0) element.set("uvSet", map.uv_set);
  if (map.tile != Vec2{1, 1}) {
    element.set("scaleU", map.tile.x);
    element.set("scaleV", map.tile.y);
  }
}

void write_pattern(ElementWriter element, const TextureMap& map, FileNamer& files) {
  element.set("type", word_for(patterns, map.pattern));
  if (scene::has_octaves(map.pattern)) element.set("octaves", map.octaves);
  if (scene::has_veins(map.pattern)) element.set("distortion", map.distortion);
  if (map.pattern == Pattern::grid) {
    element.set("file", files.name_of(*map.grid));
    if (map.grid_fades) element.set("fades", true);
  }
  if (map.pattern != Pattern::ramp) return;
  for (const scene::RampStop& stop : map.stops) {
    const ElementWriter written = element.add("Stop");
    written.set("position", stop.position);
    written.set(stop.color);
  }
}

void write_use(ElementWriter element, const TextureMap& map, MapContent content) {
  const TextureFilter filter{map.linear_filter, map.is_mipmapped};
  if (filter != default_filter(map)) element.set("filter", word_for(texture_filters, filter));
  if (map.mode != TextureMode::modulate) element.set("mode", word_for(texture_modes, map.mode));
  if (map.channel != TextureChannel::all)
    element.set("channel", word_for(texture_channels, map.channel));
  if (content != MapContent::height && content != MapContent::normal) return;
  if (map.strength != 1) element.set("strength", map.strength);
  if (content != MapContent::height) return;
  if (map.height) element.set("height", *map.height);
  if (map.height_unit != HeightUnit::object)
    element.set("heightUnit", word_for(height_units, map.height_unit));
}

}  // namespace

/// Validation has bounded the depth.
void write_map(ElementWriter element, Id<TextureMap> id, MapContent content,
               const scene::Description& description, FileNamer& files) {
  const TextureMap& map = description.texture_maps[id];
  if (map.pattern == Pattern::image) {
    element.set("file", files.name_of(description.textures[map.texture]));
    if (map.holds_color != (content == MapContent::color)) element.set("srgb", map.holds_color);
  } else {
    write_pattern(element, map, files);
  }
  if (has_place(map)) write_place(element, map);
  write_use(element, map, content);
  const auto write_inner = [&](ElementWriter parent, Id<TextureMap> inner, MapContent holds) {
    if (inner) write_map(parent.add("Texture"), inner, holds, description, files);
  };
  if (scene::has_two_colors(map.pattern)) {
    for (const auto& [name, input] : {std::pair{"First", map.first}, {"Second", map.second}}) {
      const ElementWriter written = element.add(name);
      written.set(input.color);
      write_inner(written, input.map, inner_content(content));
    }
  }
  if (scene::has_amount(map.pattern)) {
    const ElementWriter amount = element.add("Amount");
    amount.set("value", average(map.amount.color));
    write_inner(amount, map.amount.map, amount_content(content));
  }
}

}  // namespace lancer::scn
