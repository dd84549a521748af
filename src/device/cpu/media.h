#pragma once

#include "device/cpu/tracer.h"
#include "kernel/medium/stretch.h"

namespace lancer::cpu {

/// The media that a ray is in from `from` to `to`.
struct Passage {
  double from = 0, to = 0;
  MediumSet<uint32_t> media = vacuum;

  bool is_empty() const { return media[0] == none; }
};

inline Span span_in(const Bounds& box, const Ray& ray) {
  Span span;
  if (box.is_infinite()) return span;
  for (int axis = 0; axis < 3; ++axis)
    clip_to_slab(span, ray.origin[axis], ray.direction[axis], box.low[axis], box.high[axis], 0);
  return span;
}

/// The first after `from`, and empty if there is none before `t_max`. Volumes are asked afresh for
/// each ray, so a path keeps no list of those that it is in, and one may be flush with any surface.
Passage next_open_passage(const Scene& scene, Tracer& tracer, const Ray& ray, double from,
                          double t_max);

/// The same for a ray in the material `inside`, which keeps out volumes and the atmosphere unless
/// it is `none`.
inline Passage next_passage(const Scene& scene, Tracer& tracer, const Ray& ray, uint32_t inside,
                            double from, double t_max) {
  if (!(from < t_max)) return {};
  if (inside == none) return next_open_passage(scene, tracer, ray, from, t_max);
  Passage passage{from, t_max, {scene.materials[inside].medium, none, none, none}};
  if (passage.is_empty() || scene.media[passage.media[0]].density_map == none) return passage;
  const Span span = span_in(scene.media[passage.media[0]].bounds, ray);
  passage.from = std::max(from, span.enter.t);
  passage.to = std::min(t_max, span.exit.t);
  return passage.from < passage.to ? passage : Passage{};
}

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
