#pragma once

#include "kernel/bsdf/fresnel.h"
#include "kernel/integrator/classic/phong_material.h"

// The terms of classic mode's formula, which whitted.h gives whole.

namespace lancer::kernel {

/// As in the lab, a mirror does not show the background. It does show an environment light.
inline Rgb background_color(const Scene& scene, Vec3 direction, bool is_mirrored) {
  Rgb color = is_mirrored ? scene.mirrored_background : scene.background;
  if (!is_mirrored && scene.hides_environments) return color;
  for (const Environment& sky : scene.environments) color += radiance(sky, direction);
  return color;
}

/// A·ambient. An environment lights a surface as ambient light does, by its normal. `open` is the
/// share of that which is not in shadow.
inline Rgb ambient_term(const Scene& scene, const Material& material, const PhongMaterial& phong,
                        Vec3 normal, Rgb open = white) {
  Rgb light = scene.ambient;
  if (open != white) light = max(light - (white - open) * scene.uniform_sky, black);
  for (const Environment& sky : scene.environments)
    light += (sky.is_sampled() ? open : white) * white_surface_color(sky, normal);
  return (material.ambient_is_diffuse ? phong.diffuse : material.ambient) * light;
}

/// F, and the refracted direction. A thin pane does not bend it.
inline Refraction refraction_at(const Scene& scene, const Material& material,
                                const SurfaceInteraction& surface, Vec3 incoming) {
  const Vec3 normal = surface.normal_facing(incoming);
  if (material.is_thin)
    return {thin_reflectance(-dot(incoming, normal), material.refraction_index), incoming};
  return refract(incoming, normal, relative_index(scene, surface));
}

/// What a clear surface lets through of a shadow ray.
inline Rgb shadow_filter(const PhongMaterial& phong) {
  return mix(white, phong.transparent, phong.alpha);
}

}  // namespace lancer::kernel
