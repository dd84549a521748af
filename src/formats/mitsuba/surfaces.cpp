#include "formats/mitsuba/surfaces.h"

#include "formats/layering.h"

namespace lancer::mitsuba {
namespace {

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

std::optional<scene::Object> Surfaces::read(const Plugin& shape) {
  Sides sides = read_sides(shape);
  if (const Element* emitter = shape.only("emitter")) read_emitter(Plugin(*emitter), sides.front);
  read_media(shape, sides);

  std::optional<Shape> found = mesh_files_.read(shape);
  if (!found) {
    const bool has_uvs =
        needs_uvs(sides.front, description_) || needs_uvs(sides.back, description_);
    found = read_analytic_shape(shape, has_uvs, description_);
  }
  if (!found) {
    shape.leave_out();
    return std::nullopt;
  }
  if (found->is_inside_out != shape.flag("flip_normals", false)) turn_inside_out(sides);
  const auto* mesh = std::get_if<Id<scene::Mesh>>(&found->object.content);
  const auto has_normal_map = [&](const scene::Material& side) {
    return holds_for_a_part(side, description_, [](auto& part) { return bool(part.normal_map); });
  };
  if (mesh != nullptr && (has_normal_map(sides.front) || has_normal_map(sides.back)))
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
  emitter.nested("medium");
  emitter.ignore({"sampling_weight"});
  emitter.finish();
}

void Surfaces::read_media(const Plugin& shape, Sides& sides) {
  const Element* interior = shape.find("interior");
  const Element* exterior = shape.find("exterior");
  // A surface that names no medium leaves a ray in the one that it is in.
  const bool names_none = interior == nullptr && exterior == nullptr;
  const Medium inside = names_none ? around_ : media_.read(interior);
  const Medium outside = names_none ? around_ : media_.read(exterior);
  if (!sides.front.is_interface) return;
  inside.put_beyond(sides.front);
  outside.put_beyond(sides.back);
  is_around_held_ = is_around_held_ || (inside == around_ && outside != around_);
}

void Surfaces::turn_inside_out(Sides& sides) {
  std::swap(sides.front, sides.back);
  const auto turn = [&](scene::Material& part) {
    if (part.is_interface && !part.is_thin) part.refraction_index = 1 / part.refraction_index;
    if (!part.bump_map) return;
    scene::TextureMap map = description_.texture_maps[part.bump_map];
    map.height = -map.height.value_or(0);
    part.bump_map = description_.texture_maps.add(map);
  };
  change_all_parts(sides.front, description_, turn);
  change_all_parts(sides.back, description_, turn);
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
