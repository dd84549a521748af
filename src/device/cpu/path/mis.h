#pragma once

#include "device/cpu/path/workspace.h"

namespace lancer::cpu {

// Light can be found by a light sample and by a scattered ray. These weights share it out.

/// Veach's power heuristic.
inline double mis_weight(double chosen_pdf, double other_pdf) {
  return square(chosen_pdf) / (square(chosen_pdf) + square(other_pdf));
}

inline double scattered_weight(Strategy strategy, const Path& path, double light_pdf) {
  if (path.pdf == 0 || light_pdf == 0 || strategy == Strategy::materials) return 1;
  return strategy == Strategy::lights ? 0 : mis_weight(path.pdf, light_pdf);
}

/// The weight of an emitter's light that a scattered ray has found.
inline double weight_of_hit(const Scene& scene, Strategy strategy, const Path& path, const Hit& hit,
                            Vec3 position) {
  const Emitters& emitters = scene.emitters;
  const uint32_t index = path.pdf > 0 ? emitter_of(emitters, scene.geometry, hit) : none;
  if (index == none || emitters.all[index].place == none) return 1;
  const Emitter& emitter = emitters.all[index];
  return scattered_weight(
      strategy, path,
      chance_of_light(emitters.tree, path.origin, emitter.place) *
          pdf(emitters, scene.geometry, emitter, path.origin.position, position, hit.face));
}

}  // namespace lancer::cpu
