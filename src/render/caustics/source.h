#pragma once

#include <memory>
#include <vector>

#include "kernel/light/photon_map.h"
#include "render/caustics/ray_square.h"

namespace lancer::render {

/// The lights whose caustics photons bring, though paths could find them.
struct Claims {
  std::vector<uint32_t> emitters;
  std::vector<kernel::Sun> suns;
};

/// A light that sends photons.
class Source {
 public:
  explicit Source(const RaySquare& own_rays) : rays(own_rays) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  struct Emission {
    Ray ray;
    Rgb flux;  ///< For each unit of the beam's `stretch`.
  };

  /// For one of `rays`. `jitter` chooses a point of the light.
  virtual Emission emit(const Ray& central, Vec2 jitter) const = 0;

  /// Photons thin out as 1/d² by themselves. This is what turns that into the light's own law.
  virtual double falloff(double /*length*/) const { return 1; }

  /// About the angle that it spans, from this far along one of its rays.
  virtual double angle_from(double distance) const = 0;

  /// About what a path gets if it hits the light, which is the more rare the more bright.
  virtual double radiance() const { return infinity; }

  /// Tells paths to leave its caustics out.
  virtual void claim(Claims& /*claims*/) const {}

  const RaySquare rays;
};

using Sources = std::vector<std::unique_ptr<const Source>>;

/// In steradians. Paths find a light that looks larger than this often enough.
inline constexpr double small_solid_angle = 0.03;

}  // namespace lancer::render
