#include "formats/scn/textures.h"

#include <fmt/format.h>

#include "formats/scn/placement.h"
#include "scene/patterns.h"

namespace lancer::scn {
namespace {

using scene::TextureInput;
using scene::TextureMap;

double tile_side(Element& element, std::string_view name, double otherwise) {
  const double side = element.number(name).value_or(otherwise);
  if (std::abs(side) >= above_zero) return side;
  element.error(name, "a texture's scale is the size of one tile, and cannot be 0");
  return 1;
}

void read_place(Element& element, MapContent content, TextureMap& map) {
  const bool is_flat = map.pattern == Pattern::image && content != MapContent::density;
  map.space = element.choice("space", texture_spaces)
                  .value_or(is_flat ? TextureSpace::uv : TextureSpace::object);
  const double scale = tile_side(element, "scale", 1);
  map.wrap_u = element.choice("wrapU", wraps).value_or(Wrap::repeat);
  map.wrap_v = element.choice("wrapV", wraps).value_or(Wrap::repeat);
  if (map.space != TextureSpace::uv) {
    element.child("Frame", [&](Element& frame) { map.frame = read_frame(frame); });
    map.frame = map.frame * scaling(splat(scale));
    return;
  }
  map.tile = {tile_side(element, "scaleU", scale), tile_side(element, "scaleV", scale)};
  map.origin = {element.number("originU").value_or(0), element.number("originV").value_or(0)};
  map.angle = element.angle("angle").value_or(0);
  map.uv_set = static_cast<uint8_t>(element.integer("uvSet", 0, 3).value_or(0));
}

void read_stops(Element& element, TextureMap& map) {
  element.children("Stop", [&](Element& stop) {
    map.stops.push_back(
        {static_cast<float>(stop.number("position").value_or(0)), stop.color(not_negative)});
  });
  std::ranges::stable_sort(map.stops, {}, &scene::RampStop::position);
  if (map.stops.empty()) element.error("a ramp needs at least one Stop");
}

void read_relief(Element& element, MapContent content, TextureMap& map) {
  if (content == MapContent::height) {
    map.height = element.number("height");
    map.height_unit = element.choice("heightUnit", height_units).value_or(HeightUnit::object);
  }
  if (content == MapContent::height || content == MapContent::normal)
    map.strength = static_cast<float>(element.number("strength").value_or(1));
}

struct GraphReader {
  Assets& assets;
  scene::Description& description;

  Id<TextureMap> read(Element& element, MapContent content, int depth) const {
    if (depth > limits::texture_nesting) {
      element.error(fmt::format("textures are nested more than {} deep", limits::texture_nesting));
      return {};
    }
    const Pattern pattern = element.choice("type", patterns).value_or(Pattern::image);
    TextureMap map = scene::pattern_map(pattern, content == MapContent::color);
    if (pattern == Pattern::image) {
      map.texture = assets.texture(element);
      map.holds_color = element.flag("srgb").value_or(map.holds_color);
    } else if (pattern == Pattern::grid) {
      map.grid = assets.grid(element);
      map.grid_fades = element.flag("fades").value_or(false);
    } else if (pattern == Pattern::ramp) {
      read_stops(element, map);
    }
    read_inputs(element, content, depth, map);
    if (has_place(map)) read_place(element, content, map);
    if (scene::has_octaves(pattern))
      map.octaves = element.integer("octaves", 1, scene::max_octaves).value_or(map.octaves);
    if (scene::has_veins(pattern))
      map.distortion = static_cast<float>(element.number("distortion", not_negative).value_or(1));
    const TextureFilter filter =
        element.choice("filter", texture_filters).value_or(default_filter(map));
    map.linear_filter = filter.is_linear;
    map.is_mipmapped = filter.is_mipmapped;
    map.mode = element.choice("mode", texture_modes).value_or(TextureMode::modulate);
    map.channel = element.choice("channel", texture_channels).value_or(TextureChannel::all);
    read_relief(element, content, map);
    return description.texture_maps.add(std::move(map));
  }

  void read_inputs(Element& element, MapContent content, int depth, TextureMap& map) const {
    const auto inner_map = [&](Element& input, MapContent inner) {
      Id<TextureMap> id;
      input.child("Texture", [&](Element& child) { id = read(child, inner, depth + 1); });
      return id;
    };
    const auto color = [&](std::string_view name, TextureInput& into) {
      element.child(name, [&](Element& input) {
        into.map = inner_map(input, inner_content(content));
        into.color = input.color_or(into.map ? white : black, not_negative);
      });
    };
    if (scene::has_two_colors(map.pattern)) {
      color("First", map.first);
      color("Second", map.second);
    }
    if (!scene::has_amount(map.pattern)) return;
    element.child("Amount", [&](Element& input) {
      map.amount = {grey(static_cast<float>(input.number("value").value_or(1))),
                    inner_map(input, amount_content(content))};
    });
  }
};

}  // namespace

Id<TextureMap> read_map(Element& element, MapContent content, Assets& assets,
                        scene::Description& description) {
  return GraphReader{assets, description}.read(element, content, 1);
}

}  // namespace lancer::scn
