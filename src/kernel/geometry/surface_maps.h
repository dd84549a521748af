#pragma once

#include <utility>

#include "kernel/sampler/hashing.h"
#include "kernel/texture/footprint.h"
#include "kernel/texture/normal_mapping.h"

// What a material's maps need of an interaction, and what they do to it. A `Site` is a `MeshSite`
// or an `ExactSite`.

namespace lancer::kernel::interacting {

template <class Real, class Site>
inline Basis3<Real> tangent_frame_at(const TextureMap& map, const Site& site,
                                     Vector3<Real> normal) {
  Basis3<Real> frame = site.given_tangent_frame(normal);
  if (const Mask<Real> lacks_it = length_squared(frame.x) == 0; any(lacks_it))
    assign_if(lacks_it, frame, tangent_frame(map, site.parameterization(map.uv_set), normal));
  return frame;
}

/// Most hits have no such map, and keeping this out of line keeps their code short.
template <class Real, class Site>
[[gnu::noinline, gnu::flatten]] Vector3<Real> perturbed_normal(const Scene& scene,
                                                               uint32_t normal_map,
                                                               uint32_t bump_map, const Site& site,
                                                               const TexturePoint<Real>& at) {
  const Real outward = select(at.surface.is_front, Real(1), -1);
  Vector3<Real> normal = outward * at.surface.normal;
  if (normal_map != none) {
    const TextureMap& map = scene.maps[normal_map];
    normal = mapped_normal(map, evaluate(scene, map, at).rgb, tangent_frame_at(map, site, normal));
  }
  if (bump_map != none) {
    const TextureMap& map = scene.maps[bump_map];
    normal = bumped(scene, map, at, site.parameterization(map.uv_set), normal, site.scale());
  }
  return outward * normal;
}

/// Both come from the normal before the base's own maps.
template <class Real, class Site>
[[gnu::noinline, gnu::flatten]] void orient_layers(const Scene& scene, const Material& material,
                                                   const Site& site, Mask<Real> active,
                                                   BasicInteraction<Real>& surface) {
  using Float = FloatOf<Real>;
  const auto& [values, maps] = scene.layers[material.layers];
  const Vector3<Real> coat_normal =
      perturbed_normal<Real>(scene, maps.clearcoat_normal, none, site, {surface, active});
  surface.coat_normal = select(active, cast<Float>(coat_normal), surface.coat_normal);
  if (values.anisotropy == 0) return;

  Vector2<Float> along{1, 0};
  if (maps.anisotropy != none) {
    const auto found = evaluate<Real>(scene, scene.maps[maps.anisotropy], {surface, active}).rgb;
    along = {2 * found.r - 1, 2 * found.g - 1};
  }
  const auto [cosine, sine] =
      cast<Float>(circle_point(wrap_unit(values.anisotropy_rotation / float{2 * pi})));
  const TextureMap plain{
      .uv_set = material.normal_map == none ? uint8_t{0} : scene.maps[material.normal_map].uv_set};
  const Basis3<Float> frame = cast<Float>(
      tangent_frame_at(plain, site, select(surface.is_front, surface.normal, -surface.normal)));
  surface.tangent = select(
      active,
      frame.to_world({cosine * along.x - sine * along.y, sine * along.x + cosine * along.y, 0}),
      surface.tangent);
}

template <class Real, class Site>
[[gnu::noinline, gnu::flatten]] void set_footprints(const Site& site,
                                                    const Vector3<Real>& direction, uint32_t sets,
                                                    BasicInteraction<Real>& surface) {
  for (uint32_t set = 0; set < sets; ++set) {
    surface.uv_footprints[set] = uv_footprint(site.parameterization(set), surface.geometric_normal,
                                              direction, surface.footprint);
  }
}

/// The share of the second part.
template <class Real>
inline FloatOf<Real> mix_amount(const Scene& scene, const Material& material,
                                const TexturePoint<Real>& at) {
  if (material.mix_map == none) return material.mix_amount;
  return clamp(material.mix_amount * average(evaluate(scene, scene.maps[material.mix_map], at).rgb),
               0, 1);
}

/// At random, by a hash of the ray as in pbrt. Classic mode takes the larger part.
template <class Real>
[[gnu::noinline, gnu::flatten]] UIntOf<Real> choose_part(const Scene& scene,
                                                         const Material& material, uint32_t depth,
                                                         const Vector3<Real>& direction,
                                                         const TexturePoint<Real>& at) {
  using Float = FloatOf<Real>;
  const Float u =
      scene.is_path_traced
          ? hashed_fraction<Float>(ray_key<Real>({at.surface.position, direction}) + depth)
          : 0.5F;
  return select(u < mix_amount(scene, material, at), UIntOf<Real>(material.mix_second),
                material.mix_first);
}

/// For the lanes that have this material. It needs the first set of (u, v).
template <class Real, class Site>
inline void apply_material(const Scene& scene, const Material& material, const Site& site,
                           Vector3<Real> direction, Mask<Real> has_it,
                           BasicInteraction<Real>& surface) {
  for (uint32_t set = 1; set < material.uv_sets; ++set)
    surface.more_uvs[set - 1] = cast<FloatOf<Real>>(site.uv(set));
  if (scene.has_footprints) set_footprints(site, direction, material.uv_sets, surface);
  if (material.vertex_colors != VertexColors::nothing)
    assign_if(has_it, surface.tint, site.color());
  for_each_lane(has_it && material.vertex_colors == VertexColors::srgb_diffuse, [&](int i) {
    set_lane(surface.tint.rgb, i, linear_from_srgb(lane(surface.tint.rgb, i)));
  });
  if (material.layers != none) orient_layers(scene, material, site, has_it, surface);
  if (material.bump_map != none || material.normal_map != none) {
    const Vector3<Real> normal = perturbed_normal<Real>(scene, material.normal_map,
                                                        material.bump_map, site, {surface, has_it});
    surface.normal = select(has_it, normal, surface.normal);
  }
}

/// A mix has its own maps applied, and then those of the part that it chooses.
template <class Real, class Site>
inline void apply_maps(const Scene& scene, const Site& site, Vector3<Real> direction, Detail detail,
                       BasicInteraction<Real>& surface) {
  bool has_uv = false;
  Mask<Real> is_pending = detail != Detail::smooth;
  for (uint32_t depth = 0; any(is_pending); ++depth) {
    const Mask<Real> visited = std::exchange(is_pending, false);
    for_each_distinct(surface.part, visited, [&](uint32_t index, Mask<Real> has_it) {
      const Material& material = scene.materials[index];
      if (!material.has_maps && detail != Detail::parameterized) return;
      if (!std::exchange(has_uv, true)) surface.uv = site.uv(0);
      apply_material(scene, material, site, direction, has_it, surface);
      if (!material.is_mix()) return;
      surface.part =
          select(has_it, choose_part<Real>(scene, material, depth, direction, {surface, has_it}),
                 surface.part);
      is_pending = is_pending || has_it;
    });
  }
}

}  // namespace lancer::kernel::interacting
