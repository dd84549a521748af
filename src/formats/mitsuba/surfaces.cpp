#include "formats/mitsuba/surfaces.h"

namespace lancer::mitsuba {
namespace {

bool has_maps(const scene::Material& material) {
  return std::ranges::any_of(scene::all_maps, [&](auto map) { return bool(material.*map); });
}

/// The y of Mitsuba's normal maps is always the normal × dp/du. Ours is towards the image's top,
/// which is the same unless (u, v) are right-handed.
void add_tangents_if_needed(scene::Mesh& mesh) {
  if (mesh.uvs.empty() || !mesh.tangents.empty()) return;
  std::vector<Vec3> sums(mesh.positions.size());
  bool is_needed = false;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec2 to_b = widen(mesh.uvs[b] - mesh.uvs[a]);
    const Vec2 to_c = widen(mesh.uvs[c] - mesh.uvs[a]);
    const double area = to_b.x * to_c.y - to_b.y * to_c.x;
    is_needed = is_needed || area > 0;
    const Vec3 along_u = area * (to_c.y * (mesh.positions[b] - mesh.positions[a]) -
                                 to_b.y * (mesh.positions[c] - mesh.positions[a]));
    for (const uint32_t vertex : {a, b, c}) sums[vertex] += normalize_or(along_u, {});
  }
  if (!is_needed) return;
  for (const Vec3 sum : sums) mesh.tangents.push_back({narrow(normalize_or(sum, {})), 1});
}

}  // namespace

std::optional<scene::Object> Surfaces::read(const Plugin& shape, bool sees_media) {
  Sides sides = read_sides(shape);
  if (const Element* emitter = shape.only("emitter")) read_emitter(Plugin(*emitter), sides.front);
  const Rgb inside = read_absorption(shape.find("interior"), sees_media);
  const Rgb outside = read_absorption(shape.find("exterior"), sees_media);
  if (sides.front.is_interface) {
    sides.front.absorption = inside;
    sides.back.absorption = outside;
  }

  std::optional<Shape> found = mesh_files_.read(shape);
  if (!found)
    found = read_analytic_shape(shape, has_maps(sides.front) || has_maps(sides.back), description_);
  if (!found) {
    shape.leave_out();
    return std::nullopt;
  }
  if (found->is_inside_out != shape.flag("flip_normals", false)) turn_inside_out(sides);
  const auto* mesh = std::get_if<Id<scene::Mesh>>(&found->object.content);
  if (mesh != nullptr && (sides.front.normal_map || sides.back.normal_map))
    add_tangents_if_needed(description_.meshes[*mesh]);

  const Element* bsdf = shape.only("bsdf");
  scene::Finish& finish = found->object.finish;
  finish.front = add(sides.front, bsdf);
  if (sides.back != sides.front) finish.back = add(sides.back, bsdf);
  return std::move(found->object);
}

Sides Surfaces::read_sides(const Plugin& shape) {
  if (const Element* bsdf = shape.only("bsdf")) return bsdfs_.read(*bsdf);
  if (shape.only("emitter") != nullptr) return {};
  if (shape.is_legacy() && !shape.nested("medium").empty()) {
    const scene::Material boundary{.transparent = white, .is_interface = true};
    return {boundary, boundary};
  }
  if (shape.is_legacy() && shape.type() == "obj" && shape.flag("load_materials", true))
    shape.element().warn("an OBJ file's own materials are left out; give its shape a <bsdf>");
  return {.front = {.diffuse = grey(0.5F)}};
}

void Surfaces::read_emitter(const Plugin& emitter, scene::Material& material) {
  if (emitter.type() != "area") {
    emitter.leave_out();
    return;
  }
  const Texture radiance = textures_.color(emitter, "radiance", 1, ColorUse::emission);
  material.emission = radiance.color;
  if (radiance.map) material.emission_map = description_.texture_maps.add(*radiance.map);
  if (radiance.has_vertex_colors) emitter.approximate("one without its mesh's colours");
  emitter.ignore({"sampling_weight"});
  emitter.finish();
}

Rgb Surfaces::read_absorption(const Element* element, bool sees_media) {
  if (element == nullptr) return black;
  if (!sees_media) {
    element->warn("media are left out, as this scene's integrator leaves them out in Mitsuba");
    return black;
  }
  const Plugin medium(*element);
  if (medium.type() != "homogeneous" || medium.find("material") != nullptr ||
      !medium.nested("volume").empty()) {
    element->warn("a medium that is not homogeneous, or is given by name, is left out");
    return black;
  }
  // Mitsuba 0.5 may give the two parts of the extinction instead.
  const bool is_in_parts = medium.find("sigma_a") != nullptr || medium.find("sigma_s") != nullptr;
  const Rgb extinction = textures_.constant(medium, "sigma_t", is_in_parts ? 0 : 1);
  const Rgb albedo = min(white, textures_.constant(medium, "albedo", 0.75F));
  if (!is_black(medium.color("sigma_s", extinction * albedo)))
    element->warn("scattering in a medium is left out");
  const Rgb absorption =
      medium.size("scale", 1) * medium.color("sigma_a", extinction * (white - albedo));
  medium.nested("phase");
  medium.ignore({"sample_emitters", "has_spectral_extinction"});
  medium.finish();
  return absorption;
}

void Surfaces::turn_inside_out(Sides& sides) {
  std::swap(sides.front, sides.back);
  for (scene::Material* side : {&sides.front, &sides.back}) {
    if (side->is_interface && !side->is_thin) side->refraction_index = 1 / side->refraction_index;
    if (!side->bump_map) continue;
    scene::TextureMap map = description_.texture_maps[side->bump_map];
    map.height = -map.height.value_or(0);
    side->bump_map = description_.texture_maps.add(map);
  }
}

Id<scene::Material> Surfaces::add(const scene::Material& material, const Element* bsdf) {
  constexpr size_t remembered = 8;
  std::vector<Id<scene::Material>>& known = variants_[bsdf];
  for (const Id<scene::Material> id : known) {
    if (description_.materials[id] == material) return id;
  }
  if (known.size() == remembered) known.erase(known.begin());
  return known.emplace_back(description_.materials.add(material));
}

}  // namespace lancer::mitsuba
