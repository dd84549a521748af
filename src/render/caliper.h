#pragma once

#include "compile/materials/materials.h"
#include "render/probe.h"

namespace lancer::render {

/// Measures how far a geometry really goes. The box around a boolean can be much larger than what
/// is left of it, so solids are felt with rays.
class Caliper {
 public:
  Caliper(const scene::Description& description, const cpu::Accelerator& accelerator);

  /// The most of direction·p, for a direction of length 1.
  double reach(Vec3 direction) const;

 private:
  struct Touch {
    Vec2 place;
    double reach = -infinity;
  };

  double mesh_reach(const kernel::Shape& shape, Vec3 direction) const;
  double felt_reach(Vec3 direction) const;
  /// A square of `side`² parallel rays.
  std::vector<Touch> feel(const Basis& axes, Vec2 center, double half_width, int side) const;

  const cpu::Accelerator& accelerator_;
  const compile::Geometry& geometry_;
  compile::Materials materials_;
  kernel::Scene scene_;
};

}  // namespace lancer::render
