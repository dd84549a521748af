#pragma once

#include <vector>

#include "compile/geometry/geometry.h"
#include "compile/lights/light_tree.h"
#include "kernel/scene.h"

namespace lancer::compile {

/// Owns the arrays that `kernel::Emitters` views.
struct Emitters {
  std::vector<uint32_t> every_time;
  LightTree tree;
  std::vector<kernel::Emitter> all;
  std::vector<kernel::FlatEmitter<double>> flats;
  std::vector<kernel::Ball> balls;
  std::vector<kernel::ShapeEmitter> shapes;
  std::vector<uint32_t> first_of_primitive, first_of_leaf;

  kernel::Emitters view() const {
    return {every_time, {tree.nodes, tree.clusters}, all,          flats, balls,
            shapes,     first_of_primitive,          first_of_leaf};
  }
};

/// The scene must have its materials, its media and its lights.
Emitters compile_emitters(const Geometry& geometry, const kernel::Scene& scene);

}  // namespace lancer::compile
