#include "formats/mitsuba/texture_mapping.h"

namespace lancer::mitsuba {
namespace {

Wrap read_wrap(const Plugin& bitmap, std::string_view name) {
  const std::string_view mode = bitmap.text(name, bitmap.text("wrap_mode", "repeat"));
  if (mode == "repeat") return Wrap::repeat;
  if (mode == "mirror") return Wrap::mirror;
  if (mode != "clamp" && mode != "zero" && mode != "one")
    bitmap.reject("wrap_mode", "repeat, mirror or clamp");
  if (mode != "clamp") bitmap.element().warn("a border of zero or one is approximated by clamping");
  return Wrap::clamp;
}

}  // namespace

scene::TextureMap read_mapping(const Plugin& texture) {
  const double both = texture.number("uvscale", 1);
  const Affine given =
      texture.transform("to_uv") *
      translation({texture.number("uoffset", 0), texture.number("voffset", 0), 0}) *
      scaling({texture.number("uscale", both), texture.number("vscale", both), 1});
  const auto flat = [](Vec3 v) { return Vec3{v.x, v.y, 0}; };
  const Affine image_from_uv{flat(given.x), flat(given.y), {0, 0, 1}, flat(given.origin)};
  const double area = determinant(image_from_uv);
  const Vec3 origin = inverse(image_from_uv).origin;
  if (!std::isnormal(area) || !is_finite(origin))
    texture.reject("to_uv", "a transform that neither flattens nor overflows");
  // A map scales and then turns, which keeps u and v at right angles.
  const Vec3 u = image_from_uv.x;
  if (std::abs(dot(u, image_from_uv.y)) > 1e-4 * std::abs(area))
    texture.element().warn("the shear of a texture's 'to_uv' is left out");
  return {.tile = {1 / length(u), length(u) / area},
          .origin = {origin.x, origin.y},
          .angle = -std::atan2(u.y, u.x)};
}

void read_lookup(const Plugin& bitmap, scene::TextureMap& map) {
  map.wrap_u = read_wrap(bitmap, "wrap_mode_u");
  map.wrap_v = read_wrap(bitmap, "wrap_mode_v");
  // Many samples filter as well as Mitsuba 0.5's MIP maps do.
  map.linear_filter = bitmap.text("filter_type", "bilinear") != "nearest";
  bitmap.ignore({"max_anisotropy", "cache", "accel", "format"});
}

}  // namespace lancer::mitsuba
