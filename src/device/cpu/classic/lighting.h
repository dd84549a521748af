#pragma once

#include "device/cpu/classic/workspace.h"

// One light's term at every lit point, before shadows. The loops have no branch, and so vectorise.

namespace lancer::cpu {

inline void find_incidence(const Light light, ClassicWorkspace& work) {
  const LitPoints& points = work.points;
  Lighting& lighting = work.lighting;
  const int count = points.count;
  if (light.is_directional) {
    for (int i = 0; i < count; ++i) {
      lighting.to_light.set(i, -light.direction);
      lighting.distance[i] = infinity;
      lighting.strength[i] = 1;
    }
    return;
  }
  for (int i = 0; i < count; ++i) {
    const Vec3 offset = light.position - points.position[i];
    const double distance = length(offset);
    lighting.to_light.set(i, offset / distance);
    lighting.distance[i] = distance;
    lighting.strength[i] = attenuation(light, static_cast<float>(distance));
  }
  if (!light.is_spot) return;
  for (int i = 0; i < count; ++i) lighting.strength[i] *= spot_factor(light, -lighting.to_light[i]);
}

/// attenuation·spot·C·(D·(N·L) + S·max(0, R·V)^e), where N·L > 0.
inline void find_phong_terms(const Light& light, ClassicWorkspace& work) {
  find_incidence(light, work);
  const LitPoints& points = work.points;
  Lighting& lighting = work.lighting;
  const Rgb color = light.color;
  const int count = points.count;
  for (int i = 0; i < count; ++i) {
    const auto n_dot_l = static_cast<float>(dot(points.normal[i], lighting.to_light[i]));
    const float strength = lighting.strength[i];
    lighting.strength[i] = n_dot_l > 0 ? strength : 0;
    lighting.unshadowed.set(i,
                            grey(n_dot_l > 0 ? strength * n_dot_l : 0) * color * points.diffuse[i]);
  }
  if (!points.any_specular) return;
  for (int i = 0; i < count; ++i) {
    const auto r_dot_v = static_cast<float>(dot(points.mirrored_view[i], lighting.to_light[i]));
    const float highlight = lighting.strength[i] * cosine_power(r_dot_v, points.exponent[i]);
    lighting.unshadowed.set(i,
                            lighting.unshadowed[i] + grey(highlight) * color * points.specular[i]);
  }
}

}  // namespace lancer::cpu
