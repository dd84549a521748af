#pragma once

#include <functional>
#include <span>
#include <stop_token>

#include "device/cpu/tracer.h"
#include "kernel/geometry/interaction.h"
#include "render/setup.h"
#include "render/tiles.h"

// What rays meet, with no light computed.

namespace lancer::render {

struct ProbeHit {
  double distance = 0;
  kernel::Hit hit;
  kernel::SurfaceInteraction surface;
  float alpha = 1;
  bool is_opaque = true;  ///< It is all there, and is not glass.
};

/// Traces single rays, for one thread. The setup must outlive it.
class Probe {
 public:
  explicit Probe(const Setup& setup)
      : scene_(setup.scene()), tracer_(setup.accelerator(), scene_) {}

  std::optional<ProbeHit> first_hit(const Ray& ray, double t_max = infinity);
  std::optional<ProbeHit> first_opaque_hit(const Ray& ray, double t_max = infinity);

  using Visit = std::function<void(size_t ray, const ProbeHit& found)>;
  /// Visits the surfaces on each ray in order, up to its first opaque one, and leaves out those
  /// that are wholly cut away. At most a batch of rays.
  void look_along(std::span<const Ray> rays, double t_max, const Visit& visit);

  /// The share of light that volumes and the atmosphere let through.
  float transmittance(const Ray& ray, double t_max);

 private:
  const kernel::Scene& scene_;
  cpu::Tracer tracer_;
};

/// The same for the ray through the centre of each pixel, on all threads, until asked to stop.
void look_through_pixels(const Setup& setup,
                         const std::function<void(Pixel pixel, const ProbeHit& found)>& visit,
                         const std::stop_token& stop = {});

}  // namespace lancer::render
