#include "support/random_solids.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "render/pixel.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using Kind = OracleSolid::Kind;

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
