#pragma once

#include <optional>
#include <vector>

#include "kernel/observer.h"

namespace lancer::render {

/// The observer that records. A ray's id is its index in `rays`.
struct RayLog {
  struct Shadow {
    uint32_t light;
    Ray ray;
    double reach;
    Rgb transmitted;
  };

  struct Share {
    kernel::Term term;
    uint32_t light;
    Rgb value;
  };

  struct Entry {
    kernel::RayId parent;  ///< `kernel::none` for a camera ray.
    kernel::RayKind kind;
    Ray ray;
    Rgb weight;
    double distance = infinity;
    std::optional<kernel::Surface> surface;
    std::vector<Shadow> shadows;
    std::vector<Share> shares;
  };

  kernel::RayId ray(kernel::RayId parent, kernel::RayKind kind, const Ray& ray, Rgb weight);
  void hit(kernel::RayId ray, double distance, const kernel::Surface& surface);
  void shadow(kernel::RayId ray, uint32_t light, const Ray& shadow_ray, double reach,
              Rgb transmitted);
  void term(kernel::RayId ray, kernel::Term term, uint32_t light, Rgb value);

  std::vector<Entry> rays;
};

}  // namespace lancer::render
