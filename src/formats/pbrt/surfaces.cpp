#include "formats/pbrt/surfaces.h"

#include "formats/layering.h"

namespace lancer::pbrt {

std::optional<scene::Object> Surfaces::read(Parameters& parameters,
                                            const ShapeAttributes& attributes) {
  const Id<scene::Material> base = materials_.on_shape(attributes.material, parameters);
  scene::Material front = description_.materials[base];
  read_alpha(parameters, front);
  const AreaLight& light = attributes.light;
  const bool is_textured = light.image || needs_uvs(front, description_);
  std::optional<Shape> shape = shapes_.read(parameters, is_textured);
  if (!shape) return std::nullopt;
  parameters.finish();

  // A mirroring transform turns a quadric's normal over in pbrt, except where it samples light.
  const bool is_inside_out =
      attributes.is_reversed != (shape->is_quadric && determinant(attributes.transform) < 0);
  change_all_parts(front, description_, [&](scene::Material& part) {
    orient_bumps(*shape, parameters.is_v3(), is_inside_out, part);
    if (part.is_interface && is_inside_out && !part.is_thin)
      part.refraction_index = 1 / part.refraction_index;
  });
  scene::Material back = front;
  const auto [inside, outside] = media_.across(attributes.media, parameters, front.is_interface);
  if (front.is_interface) {
    inside.put_beyond(is_inside_out ? back : front);
    outside.put_beyond(is_inside_out ? front : back);
  }

  const Rgb radiance = radiance_of(*shape, attributes, parameters.tokens());
  const auto glow = [&](scene::Material& side) {
    if (is_black(radiance)) return;
    side.emission = radiance;
    side.shines_unseen = side.alpha == 0;
    side.emission_map = light.image;
  };
  if (light.is_two_sided || !attributes.is_reversed) glow(front);
  if (light.is_two_sided || attributes.is_reversed) glow(back);

  scene::Object& object = shape->object;
  object.parent_from_object = attributes.transform * object.parent_from_object;
  object.finish.front = add(front, base);
  if (!is_black(radiance) && light.is_two_sided) {
    // A back of its own is what makes the inside of a closed shape give light too.
    object.finish.back = description_.materials.add(back);
  } else if (back != front) {
    object.finish.back = add(back, base);
  }
  return std::move(object);
}

/// In pbrt-v3 only a triangle mesh has an alpha, and anything but 0 is solid.
void Surfaces::read_alpha(Parameters& parameters, scene::Material& material) {
  const std::string_view kind = parameters.kind().text;
  if (parameters.is_v3() && kind != "trianglemesh" && kind != "plymesh") return;
  std::optional<Paint> alpha = textures_.paint(parameters, "alpha", TextureType::scalar);
  if (!alpha) return;
  if (!parameters.is_v3()) {
    set_alpha(*alpha, material, textures_.paints());
  } else if (is_black(alpha->color)) {
    material.alpha = 0;
  } else if (alpha->map) {
    material.alpha_map = description_.texture_maps.add(*alpha->map);
    material.alpha_cutoff = 1e-6F;
  }
}

/// Where a mesh has normals, pbrt-v3 takes the slope of a bump against tangents of length 1.
void Surfaces::orient_bumps(const Shape& shape, bool is_v3, bool is_inside_out,
                            scene::Material& material) {
  const auto* mesh = std::get_if<Id<scene::Mesh>>(&shape.object.content);
  const bool has_unit_tangents =
      is_v3 && !shape.is_quadric && !description_.meshes[*mesh].normals.empty();
  if (!material.bump_map || (!has_unit_tangents && !is_inside_out)) return;
  scene::TextureMap map = description_.texture_maps[material.bump_map];
  if (has_unit_tangents) map.height_unit = HeightUnit::uv;
  if (is_inside_out) map.height = -map.height.value_or(0);
  material.bump_map = description_.texture_maps.add(map);
}

Rgb Surfaces::radiance_of(const Shape& shape, const ShapeAttributes& attributes,
                          const Tokens& tokens) const {
  const AreaLight& light = attributes.light;
  if (!light.power) return light.radiance;
  if (shape.face_count > 1) {
    tokens.warn(*light.power,
                "pbrt gives this power to each face of a mesh; their light is approximated by its "
                "mean");
  }
  const double area = shapes_.area(shape, attributes.transform);
  return area > 0 ? (static_cast<double>(shape.face_count) / area) * light.radiance : black;
}

/// Shapes in a row tend to be alike, and each may add a front and a back.
Id<scene::Material> Surfaces::add(const scene::Material& material, Id<scene::Material> base) {
  const uint32_t count = description_.materials.size();
  for (const Id<scene::Material> id : {base, {count - 1}, {count - 2}}) {
    if (description_.materials[id] == material) return id;
  }
  return description_.materials.add(material);
}

}  // namespace lancer::pbrt
