#include "formats/pbrt/lights.h"

#include <fmt/format.h>

#include "formats/bitmaps.h"

namespace lancer::pbrt {
namespace {

using scene::LightKind;

/// The colour under `name`, times the light's "scale".
Rgb scaled_color(Parameters& parameters, std::string_view name) {
  parameters.ignore({"samples", "nsamples"});
  return max(black,
             parameters.emission(name).value_or(white) * parameters.color("scale").value_or(white));
}

/// pbrt-v4 takes a power or an illuminance only if it is above 0.
std::optional<double> target(Parameters& parameters, std::string_view name) {
  const double value = parameters.is_v3() ? 0 : parameters.number(name).value_or(0);
  return value > 0 ? std::optional(value) : std::nullopt;
}

/// What meets the target under `name`, for a light that would otherwise give `unscaled`.
double gain(Parameters& parameters, std::string_view name, double unscaled) {
  const std::optional<double> wanted = target(parameters, name);
  return wanted && unscaled > 0 ? *wanted / unscaled : 1;
}

std::shared_ptr<const Bitmap> read_sky(Parameters& parameters, Textures& textures) {
  const std::optional<Token> of_v3 = parameters.text("mapname");
  const std::optional<Token> file = of_v3 ? of_v3 : parameters.text("filename");
  if (!file || file->text.empty()) return {};
  std::shared_ptr<const Bitmap> image =
      textures.paints().image_of(textures.load(parameters.tokens(), *file)).bitmap();
  if (!of_v3 && image->size.width == image->size.height)
    return std::make_shared<Bitmap>(to_latitude_longitude(*image));
  if (!parameters.is_v3() || image->high_range) return image;
  // pbrt-v3 undoes the gamma of textures only.
  return std::make_shared<Bitmap>(baked(*image, std::identity()));
}

scene::Light read_environment(Parameters& parameters, Textures& textures) {
  scene::Light sky{.kind = LightKind::environment, .image = read_sky(parameters, textures)};
  const bool is_metered = sky.image && parameters.peek("illuminance") != nullptr;
  sky.color = gain(parameters, "illuminance", is_metered ? illuminance_from(*sky.image) : pi) *
              scaled_color(parameters, "L");
  return sky;
}

/// Returns the solid angle that it lights, with its soft edge counted by half.
double read_cone(Parameters& parameters, scene::Light& light) {
  light.kind = LightKind::spot;
  light.cutoff = std::min(pi, radians(parameters.size("coneangle").value_or(30)));
  const double delta =
      radians(parameters.size("conedeltaangle").value_or(parameters.size("conedelta").value_or(5)));
  // pbrt only keeps the cosine of the inner angle, which is the same for a negative one.
  const double inner = std::min(light.cutoff, std::abs(light.cutoff - delta));
  light.soft_edge = light.cutoff - inner;
  light.has_quartic_edge = parameters.is_v3();
  return pi * (2 - std::cos(inner) - std::cos(light.cutoff));
}

scene::Light read_delta_light(Parameters& parameters) {
  const Token& kind = parameters.kind();
  const bool is_distant = kind.text == "distant";
  scene::Light light{.kind = is_distant ? LightKind::directional : LightKind::point,
                     .position = parameters.point("from").value_or(Vec3{}),
                     .attenuation = {0, 0, 1}};
  if (is_distant || kind.text == "spot") {
    light.direction = parameters.point("to").value_or(Vec3{0, 0, 1}) - light.position;
    if (length(light.direction) == 0)
      parameters.tokens().fail(kind, "'from' and 'to' are the same point");
  }
  const double solid_angle = kind.text == "spot" ? read_cone(parameters, light) : 4 * pi;
  const double scale =
      is_distant ? gain(parameters, "illuminance", 1) : gain(parameters, "power", solid_angle);
  // Our lights give a white surface their colour, which takes π times that irradiance.
  light.color = (scale / pi) * scaled_color(parameters, is_distant ? "L" : "I");
  return light;
}

}  // namespace

std::optional<scene::Object> read_light(Parameters& parameters, const Affine& world_from_light,
                                        Textures& textures, scene::Description& description) {
  const Token& kind = parameters.kind();
  if (kind.text == "infinite" || kind.text == "exinfinite") {
    // Mirrored, since our images have +X in the middle and go round the other way.
    return scene::Object{description.lights.add(read_environment(parameters, textures)),
                         world_from_light * scaling({-1, 1, 1})};
  }
  if (kind.text == "goniometric" || kind.text == "projection") {
    parameters.tokens().warn(
        kind, fmt::format("the light \"{}\" is approximated by a point light", kind.text));
    parameters.ignore({"filename", "mapname", "fov"});
  } else if (kind.text != "distant" && kind.text != "point" && kind.text != "spot") {
    parameters.tokens().warn(kind, fmt::format("the light \"{}\" is left out", kind.text));
    return std::nullopt;
  }
  scene::Light light = read_delta_light(parameters);
  // pbrt-v3 moves a point light by 'from' after the transform, and not before it.
  if (kind.text == "point" && parameters.is_v3())
    light.position = inverse(world_from_light).vector(light.position);
  return scene::Object{description.lights.add(light), world_from_light};
}

AreaLight read_area_light(Parameters& parameters, Textures& textures,
                          scene::Description& description) {
  const Token& kind = parameters.kind();
  if (kind.text.empty()) return {};
  if (kind.text != "diffuse" && kind.text != "area") {
    parameters.tokens().warn(
        kind, fmt::format("the area light \"{}\" is approximated by a diffuse one", kind.text));
  }
  AreaLight light{.radiance = scaled_color(parameters, "L"),
                  .is_two_sided = parameters.flag("twosided").value_or(false)};
  const std::optional<double> power = target(parameters, "power");
  double exitance = light.is_two_sided ? 2 * pi : pi;
  if (const auto file = parameters.text("filename"); file && !file->text.empty()) {
    scene::TextureMap map = textures.load(parameters.tokens(), *file);
    map.holds_color = true;
    map.wrap_u = map.wrap_v = Wrap::clamp;
    light.image = description.texture_maps.add(map);
    if (power) exitance *= luminance(textures.paints().mean({white, map}));
  }
  if (power && exitance > 0) {
    light.radiance = (*power / exitance) * light.radiance;
    light.power = parameters.find("power")->at;
  }
  parameters.finish();
  return light;
}

}  // namespace lancer::pbrt
