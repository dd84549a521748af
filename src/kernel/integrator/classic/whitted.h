#pragma once

#include "kernel/integrator/classic/terms.h"
#include "kernel/light/shadow_ray.h"

namespace lancer::kernel {

/// Whitted's ray tracer as a first course writes it, one ray at a time. Start reading here.
///
///   colour = E + (1 - T)·A·ambient
///          + Σ lights:  visible·C·((1 - T)·D·(N·L) + S·(R·V)^e)
///          + (M + T·F)·mirrored ray + T·(1 - F)·refracted ray
///
/// device/cpu/classic gives the same picture many rays at a time, and adds soft shadows, media
/// and OpenGL's light model. `closest_hit(ray, t_max)` returns a distance and a `Hit`.
template <class ClosestHit>
struct Whitted {
  const Scene& scene;
  ClosestHit closest_hit;

  /// `depth` is the most surfaces that are lit along a chain of rays.
  Rgb trace(const Ray& ray, int depth, bool is_mirrored = false) const {
    const auto [t, hit] = closest_hit(ray, infinity);
    if (hit.primitive == none) return background_color(scene, ray.direction, is_mirrored);
    const SurfaceInteraction surface = compute_interaction(scene, ray, t, hit, Detail::textured);
    const Material& material = scene.materials[surface.material];
    const PhongMaterial phong = phong_at(scene, material, surface, ray.direction);

    Rgb color = emission_at(scene, material, surface);
    if (phong.alpha < 1)
      color += (1 - phong.alpha) * trace(surface.spawn_ray(ray.direction, -1), depth, is_mirrored);
    if (phong.alpha > 0 && depth > 0) {
      Rgb own = (white - phong.transparent) * ambient_term(scene, material, phong, surface.normal);
      for (const Light& light : scene.lights)
        own += light_term(light, ray.direction, surface, phong);

      Rgb mirror = phong.mirror;
      if (!is_black(phong.transparent)) {
        const auto [fresnel, bent] = refraction_at(scene, material, surface, ray.direction);
        mirror += fresnel * phong.transparent;
        if (fresnel < 1)
          own += (1 - fresnel) * phong.transparent *
                 trace(surface.spawn_ray(bent, -1), depth - 1, is_mirrored);
      }
      if (!is_black(mirror))
        own += mirror *
               trace(surface.spawn_ray(reflect(ray.direction, surface.normal), 1), depth - 1, true);
      color += phong.alpha * own;
    }
    return mix(scene.fog.color, color, clarity(scene.fog, t));
  }

  Rgb light_term(const Light& light, Vec3 view, const SurfaceInteraction& surface,
                 const PhongMaterial& phong) const {
    const Vec3 offset = light.position - surface.position;
    const Vec3 to_light = light.is_directional ? -light.direction : normalize(offset);
    const double distance = light.is_directional ? infinity : length(offset);
    const double n_dot_l = dot(surface.normal, to_light);
    if (n_dot_l <= 0) return black;

    Rgb color = light.color;
    if (!light.is_directional) color = attenuation(light, static_cast<float>(distance)) * color;
    if (light.is_spot) color = spot_factor(light, -to_light) * color;
    const auto r_dot_v = static_cast<float>(dot(reflect(view, surface.normal), to_light));
    const Vec3 start =
        surface.offset_origin(1) + lift_share(surface.geometric_normal, to_light) * surface.lift;
    return visible({start, to_light}, shadow_t_max(distance, surface.ray_offset)) * color *
           (n_dot_l * (white - phong.transparent) * phong.diffuse +
            cosine_power(r_dot_v, phong.exponent) * phong.specular);
  }

  /// The share of a light that gets along a shadow ray, which glass does not bend.
  Rgb visible(const Ray& ray, double t_max) const {
    const auto [t, hit] = closest_hit(ray, t_max);
    if (hit.primitive == none) return white;
    const SurfaceInteraction surface = compute_interaction(scene, ray, t, hit, Detail::textured);
    const Material& material = scene.materials[material_that_light_meets(scene, surface)];
    const Rgb filter = shadow_filter(phong_at(scene, material, surface, ray.direction));
    return is_black(filter) ? black
                            : filter * visible(surface.spawn_ray(ray.direction, -1), t_max - t);
  }
};

}  // namespace lancer::kernel
