#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "math/ray.h"

namespace lancer::test {

/// A boolean tree that answers slowly and obviously, sharing nothing with the renderer's shapes.
struct OracleSolid {
  enum class Kind : uint8_t {
    sphere,
    box,
    cone,
    torus,
    half_space,
    cube_mesh,
    node,
    unite,
    intersect,
    subtract
  };

  Kind kind = Kind::sphere;
  Vec3 size{1, 1, 1};
  Vec3 position, axis{0, 0, 1}, scale{1, 1, 1};
  double degrees = 0;
  std::vector<OracleSolid> children;

  std::string scn() const;
  bool contains(Vec3 point) const;
  /// Every t at which the ray may cross the surface of a leaf, and some at which it does not.
  void add_candidates(const Ray& ray, std::vector<double>& candidates) const;

 private:
  Affine local_from_outer() const;
};

}  // namespace lancer::test
