#pragma once

#include <array>
#include <random>

#include "support/solid_oracle.h"

namespace lancer::test {

class RandomSolids {
  using Kind = OracleSolid::Kind;

 public:
  /// `snapped` puts every size and place on a grid and turns by right angles, so faces coincide.
  RandomSolids(uint32_t seed, bool snapped) : generator_(seed), snapped_(snapped) {}

  OracleSolid tree(int depth, int widest) {
    const bool is_leaf = depth == 0 || pick(5) == 0;
    OracleSolid solid = placed(is_leaf);
    constexpr std::array leaves{Kind::sphere, Kind::box,       Kind::box,
                                Kind::box,    Kind::cone,      Kind::cone,
                                Kind::torus,  Kind::cube_mesh, Kind::half_space};
    constexpr std::array groups{Kind::node,     Kind::unite,    Kind::unite,   Kind::intersect,
                                Kind::subtract, Kind::subtract, Kind::subtract};
    solid.kind = is_leaf ? leaves[pick(widest > 10 ? leaves.size() - 1 : leaves.size())]
                         : groups[pick(groups.size())];
    solid.size = {number(0.5, 2), number(0.5, 2), number(0.5, 2)};
    if (solid.kind == Kind::torus) solid.size.y /= 2;
    if (solid.kind == Kind::cone && pick(2) == 0) solid.size.y = pick(3) == 0 ? 0 : solid.size.x;
    const size_t count = is_leaf ? 0 : 1 + pick(solid.kind == Kind::intersect ? 3 : widest);
    for (size_t i = 0; i < count; ++i) {
      solid.children.push_back(tree(depth - 1, 3));
      // Among many operands, only small ones leave anything to see.
      if (widest > 10 && i > 0) solid.children.back().scale = 0.25 * solid.children.back().scale;
    }
    return solid;
  }

  Vec3 point(double reach) {
    return {real(-reach, reach), real(-reach, reach), real(-reach, reach)};
  }

 private:
  size_t pick(size_t count) { return generator_() % count; }
  double real(double low, double high) {
    return std::lerp(low, high, static_cast<double>(generator_()) * 0x1p-32);
  }
  double number(double low, double high) {
    return snapped_ ? std::round(2 * real(low, high)) / 2 : real(low, high);
  }

  OracleSolid placed(bool is_leaf) {
    const double reach = is_leaf ? 1 : 0.5;
    const auto scale = [&] {
      return (pick(4) == 0 ? -1 : 1) * (pick(3) == 0 ? number(0.5, 1.5) : 1);
    };
    return {.position = {number(-reach, reach), number(-reach, reach), number(-reach, reach)},
            .axis = snapped_ ? unit_axis(static_cast<int>(pick(3))) : point(1),
            .scale = {scale(), scale(), scale()},
            .degrees = snapped_ ? 90.0 * static_cast<double>(pick(4)) : real(0, 360)};
  }

  std::mt19937 generator_;
  bool snapped_;
};

}  // namespace lancer::test
