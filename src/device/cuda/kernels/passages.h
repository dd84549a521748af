#pragma once

#include "device/cuda/kernels/search.h"
#include "kernel/medium/passage.h"
#include "kernel/medium/stretch.h"

namespace lancer::cuda {

/// Cuts one ray into stretches, along each of which the media stay the same.
struct PassageWalk {
  const Job& job;
  Ray ray;
  uint32_t inside;
  double t_max;
  bool has_overflowed = false;

  [[gnu::noinline]] Passage after(double from) {
    const auto sweep = [&](const Shape& solid, const Ray& along) {
      const SweepResult result = intersect_exact(job, solid, along, infinity);
      has_overflowed |= result.out_of_room;
      return result;
    };
    return next_passage(job.scene, sweep, ray, inside, from, t_max);
  }

  Stretch<double> stretch_of(const Passage& passage) const {
    return {
        job.scene, passage.media, {ray.at(passage.from), ray.direction}, passage.to - passage.from};
  }
};

}  // namespace lancer::cuda
