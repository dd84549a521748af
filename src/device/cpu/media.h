#pragma once

#include "device/cpu/tracer.h"
#include "kernel/medium/passage.h"
#include "kernel/medium/stretch.h"

namespace lancer::cpu {

/// `kernel::next_passage`, with the tracer's room for sweeps.
Passage next_passage(const Scene& scene, Tracer& tracer, const Ray& ray, uint32_t inside,
                     double from, double t_max);

/// The light that gets through a stretch, with no noise: an uneven medium is summed in even steps.
inline Rgb marched_transmittance(const Stretch<double>& stretch, int steps) {
  if (!stretch.is_uneven) return stretch.transmittance(stretch.length, true);
  if (stretch.length == infinity) return black;
  const float step = stretch.length / static_cast<float>(steps);
  Rgb sum;
  for (int i = 0; i < steps; ++i)
    sum += stretch.coefficients((static_cast<float>(i) + 0.5F) * step, true).extinction;
  return beer_lambert(sum, step);
}

/// Calls `visit(stretch, t of its start)` for each of a ray's, in order.
template <class Visit>
[[gnu::noinline]] void for_each_stretch(const Scene& scene, Tracer& tracer, const Ray& ray,
                                        uint32_t inside, double t_max, Visit visit) {
  for (Passage passage = next_passage(scene, tracer, ray, inside, 0, t_max); !passage.is_empty();
       passage = next_passage(scene, tracer, ray, inside, passage.to, t_max)) {
    visit(Stretch<double>(scene, passage.media, {ray.at(passage.from), ray.direction},
                          passage.to - passage.from),
          passage.from);
  }
}

}  // namespace lancer::cpu
