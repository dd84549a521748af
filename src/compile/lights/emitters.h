#pragma once

#include <vector>

#include "compile/geometry/geometry.h"
#include "compile/lights/light_tree.h"
#include "kernel/bsdf/material.h"
#include "kernel/light/emitter.h"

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

Emitters compile_emitters(const Geometry& geometry, std::span<const kernel::Material> materials,
                          std::span<const kernel::Light> lights);

}  // namespace lancer::compile
