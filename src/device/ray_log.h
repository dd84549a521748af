#pragma once

#include <optional>
#include <vector>

#include "kernel/integrator/observer.h"

namespace lancer::device {

/// The observer that records. A ray's id is its index in `rays`.
struct RayLog {
  struct Shadow {
    uint32_t light;
    Ray ray;
    double t_max;
    Rgb transmitted;
  };

  struct Photon {
    Vec3 position, to_light;
    Rgb value;
  };

  struct Share {
    kernel::Term term;
    uint32_t light;
    Rgb value;
    size_t shadows_end;  ///< Its shadow rays are those after the last share's, up to here.
  };

  struct Scattering {
    double distance;
    uint32_t material;
  };

  struct Entry {
    kernel::RayId parent;  ///< `kernel::none` for a camera ray.
    kernel::RayKind kind;
    Ray ray;
    Rgb weight;
    double distance = infinity;
    kernel::Hit hit;
    std::optional<kernel::SurfaceInteraction> surface;
    std::optional<Scattering> scattering;  ///< In a medium. It then reached no surface.
    int branches = 1;
    std::vector<Shadow> shadows;
    std::vector<Photon> photons;
    std::vector<Share> shares;
    std::vector<kernel::Ending> endings;
  };

  kernel::RayId ray(kernel::RayId parent, kernel::RayKind kind, const Ray& ray, Rgb weight);
  void hit(kernel::RayId ray, double distance, const kernel::Hit& hit,
           const kernel::SurfaceInteraction& surface);
  void scatter(kernel::RayId ray, double distance, uint32_t material);
  void split(kernel::RayId ray, int branches);
  void shadow(kernel::RayId ray, uint32_t light, const Ray& shadow_ray, double t_max,
              Rgb transmitted);
  void photon(kernel::RayId ray, Vec3 position, Vec3 to_light, Rgb value);
  void end(kernel::RayId ray, kernel::Ending why);
  void term(kernel::RayId ray, kernel::Term term, uint32_t light, Rgb value);

  std::vector<Entry> rays;
};

}  // namespace lancer::device
