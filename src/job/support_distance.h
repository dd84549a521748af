#pragma once

#include "compile/materials/materials.h"
#include "device/cpu/accelerator.h"
#include "kernel/scene.h"

namespace lancer::job {

/// The support function of a geometry: how far it really goes in a direction. The box around a
/// boolean can be much larger than what is left of it, so solids are measured with rays.
class SupportDistance {
 public:
  SupportDistance(const scene::Description& description, const cpu::Accelerator& accelerator);

  /// The maximum of direction·p over its points, for a unit direction.
  double operator()(Vec3 direction) const;

 private:
  struct Contact {
    Vec2 place;
    double distance = -infinity;
  };

  double of_mesh(const kernel::Shape& shape, Vec3 direction) const;
  double traced(Vec3 direction) const;
  /// A square of `side`² parallel rays.
  std::vector<Contact> trace_grid(const Basis& axes, Vec2 center, double half_width,
                                  int side) const;

  const cpu::Accelerator& accelerator_;
  const compile::Geometry& geometry_;
  compile::Materials materials_;
  kernel::Scene scene_;
};

}  // namespace lancer::job
