#include <random>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "render/pixel.h"
#include "support/pictures.h"
#include "support/solid_oracle.h"

namespace lancer::test {
namespace {

using Kind = OracleSolid::Kind;

class RandomSolids {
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

constexpr double farthest = 30;

/// Where the ray goes in or out: all hits, then the midpoints between them classified. Nothing if
/// two hits are neither clearly one nor clearly two, which no tolerance could be held to.
std::optional<std::vector<double>> true_boundaries(const OracleSolid& solid, const Ray& ray) {
  std::vector<double> hits{0, farthest};
  solid.add_candidates(ray, hits);
  std::erase_if(hits, [](double t) { return std::isnan(t) || t < 0 || t > farthest; });
  std::ranges::sort(hits);
  std::vector<double> boundaries;
  std::optional<bool> was_inside;
  for (size_t i = 0; i + 1 < hits.size(); ++i) {
    const double gap = hits[i + 1] - hits[i];
    if (gap < 1e-10) continue;
    const bool inside = solid.contains(ray.at(hits[i] + gap * 0.45));
    if (was_inside == !inside) boundaries.push_back(hits[i]);
    was_inside = inside;
  }
  const auto too_close = [](double a, double b) { return b - a < 1e-3; };
  if (std::ranges::adjacent_find(boundaries, too_close) != boundaries.end()) return std::nullopt;
  return boundaries;
}

/// Compares all that a ray passes through. The solid is glass of index 1, so that the renderer
/// goes straight on from each surface that it finds.
void check_tree(uint32_t seed, bool snapped, int depth, int widest) {
  RandomSolids random(seed, snapped);
  OracleSolid solid{.kind = Kind::unite,
                    .axis = random.point(1),
                    .degrees = seed % 2 == 0 ? 0 : 37.0,
                    .children = {random.tree(depth, widest)}};
  scene::Description description =
      load(node(glass(1) + solid.scn()) + ambient() + rgb("BackgroundColor", white));
  RC_LOG() << solid.scn();
  for (int view = 0; view < 6; ++view) {
    Options options = sized(3, 3);
    options.view = {.size = ImageSize{3, 3},
                    .eye = random.point(view % 2 == 0 ? 1.5 : 6),
                    .target = random.point(1),
                    .field_of_view = 0.4};
    options.depth = 1000;
    const job::Renderer renderer(description, options);
    for (int pixel = 0; pixel < 9; ++pixel) {
      device::RayLog log;
      trace_pixel(renderer.setup(), {pixel % 3, pixel / 3}, 1, log);
      const Ray ray = log.rays[0].ray;
      const auto expected = true_boundaries(solid, ray);
      if (!expected) continue;
      size_t found = 0;
      for (const device::RayLog::Entry& entry : log.rays) {
        if (!entry.surface || length(entry.surface->position - ray.origin) > farthest) break;
        const kernel::SurfaceInteraction& surface = *entry.surface;
        RC_ASSERT(found < expected->size());
        RC_ASSERT(std::abs(length(surface.position - ray.origin) - (*expected)[found++]) < 1e-6);
        RC_ASSERT(surface.is_front ==
                  solid.contains(surface.position - 1e-7 * surface.geometric_normal));
      }
      RC_ASSERT(found == expected->size());
    }
  }
}

uint32_t any_seed() { return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint32_t>()); }

RC_GTEST_PROP(RandomSolids, AnywhereMatchTheOracle, ()) { check_tree(any_seed(), false, 4, 4); }
RC_GTEST_PROP(RandomSolids, OnAGridMatchTheOracle, ()) { check_tree(any_seed(), true, 4, 4); }
RC_GTEST_PROP(RandomSolids, WithHundredsOfOperandsMatchTheOracle, ()) {
  check_tree(any_seed(), true, 1, 200);
}

}  // namespace
}  // namespace lancer::test
