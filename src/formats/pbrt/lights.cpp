#include "formats/pbrt/lights.h"

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

using scene::LightKind;

/// Where a direction is in pbrt-v4's square images (Clarberg's equal-area octahedral map, 2008).
Vec2 on_octahedron(Vec3 d) {
  const double radius = std::sqrt(std::max(0.0, 1 - std::abs(d.z)));
  const double v = radius * std::atan2(std::abs(d.y), std::abs(d.x)) * (2 / pi);
  const Vec2 p = d.z >= 0 ? Vec2{radius - v, v} : Vec2{1 - v, 1 - (radius - v)};
  return {0.5 * (1 + std::copysign(p.x, d.x)), 0.5 * (1 + std::copysign(p.y, d.y))};
}

/// In the layout of pbrt-v3, where u is the longitude from +X.
Bitmap to_latitude_longitude(const Bitmap& square_map) {
  const Image source = to_image(square_map);
  const int side = source.width();
  Bitmap result{.size = {2 * side, side}, .high_range = square_map.high_range};
  require_within_limits(result.size);
  const auto texel = [&](int x, int y, Vec2 within) {
    const double down = pi * (y + within.y) / side;
    const double around = pi * (x + within.x) / side;
    const Vec2 p = on_octahedron(
        {std::sin(down) * std::cos(around), std::sin(down) * std::sin(around), std::cos(down)});
    return source
        .at(std::min(static_cast<int>(p.x * side), side - 1),
            std::min(static_cast<int>(p.y * side), side - 1))
        .rgb;
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < 2 * side; ++x) {
      Rgb color;
      for (const Vec2 within :
           {Vec2{0.125, 0.625}, Vec2{0.375, 0.125}, Vec2{0.625, 0.875}, Vec2{0.875, 0.375}})
        color += 0.25 * texel(x, y, within);
      result.floats.insert(result.floats.end(), {color.r, color.g, color.b, 1});
    }
  }
  return result;
}

std::shared_ptr<const Bitmap> read_sky(Parameters& parameters, Textures& textures,
                                       const scene::Description& description) {
  const auto load = [&](const Token& name) {
    const Id<scene::Texture> id = textures.load(parameters.tokens(), name);
    return description.textures[id].bitmap;
  };
  if (const auto name = parameters.text("mapname")) return load(*name);
  const auto name = parameters.text("filename");
  if (!name) return {};
  std::shared_ptr<const Bitmap> image = load(*name);
  if (image->size.width != image->size.height) return image;
  return std::make_shared<Bitmap>(to_latitude_longitude(*image));
}

}  // namespace

Rgb scaled_color(Parameters& parameters, std::string_view name) {
  parameters.ignore({"samples", "nsamples"});
  return max(black,
             parameters.color(name).value_or(white) * parameters.color("scale").value_or(white));
}

std::optional<scene::Object> read_light(Parameters& parameters, Textures& textures,
                                        scene::Description& description) {
  const Token& kind = parameters.kind();
  if (kind.text == "infinite") {
    const scene::Light sky{.kind = LightKind::environment,
                           .color = scaled_color(parameters, "L"),
                           .image = read_sky(parameters, textures, description)};
    // Mirrored, since our images have +X in the middle and go round the other way.
    return scene::Object{description.lights.add(sky), scaling({-1, 1, 1})};
  }
  const bool is_distant = kind.text == "distant";
  if (kind.text == "goniometric" || kind.text == "projection") {
    parameters.tokens().warn(
        kind, fmt::format("the light \"{}\" is approximated by a point light", kind.text));
  } else if (!is_distant && kind.text != "point" && kind.text != "spot") {
    parameters.tokens().warn(kind, fmt::format("the light \"{}\" is left out", kind.text));
    return std::nullopt;
  }
  // Our lights give a white surface their colour, which takes π times that irradiance.
  scene::Light light{.kind = is_distant ? LightKind::directional : LightKind::point,
                     .color = (1 / pi) * scaled_color(parameters, is_distant ? "L" : "I"),
                     .position = parameters.point("from").value_or(Vec3{}),
                     .attenuation = {0, 0, 1}};
  if (is_distant || kind.text == "spot") {
    light.direction = parameters.point("to").value_or(Vec3{0, 0, 1}) - light.position;
    if (length(light.direction) == 0)
      parameters.tokens().fail(kind, "'from' and 'to' are the same point");
  }
  if (kind.text == "spot") {
    light.kind = LightKind::spot;
    light.cutoff = std::min(pi, radians(parameters.size("coneangle").value_or(30)));
    light.soft_edge = std::min(
        light.cutoff,
        radians(
            parameters.size("conedeltaangle").value_or(parameters.size("conedelta").value_or(5))));
  }
  return scene::Object{description.lights.add(light)};
}

}  // namespace lancer::pbrt
