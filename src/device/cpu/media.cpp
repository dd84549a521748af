#include "device/cpu/media.h"

namespace lancer::cpu {

Passage next_passage(const Scene& scene, Tracer& tracer, const Ray& ray, uint32_t inside,
                     double from, double t_max) {
  const auto sweep = [&](const Shape& solid, const Ray& along) {
    return tracer.sweep(solid, along);
  };
  return kernel::next_passage(scene, sweep, ray, inside, from, t_max);
}

}  // namespace lancer::cpu
