#include "formats/openscad/roof.h"
#include "math/random.h"
#include "scene/mesh_topology.h"
#include "support/designs.h"

namespace lancer::test {
namespace {

using openscad::Region;
using openscad::Ring;

constexpr const char* ell_footprint =
    "polygon(points = [[0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20]]);";

double distance_to_outline(const Region& region, Vec2 point) {
  double least = infinity;
  for (const openscad::Patch& patch : region) {
    for (const Ring& ring : patch) {
      for (size_t i = 0; i < ring.size(); ++i) {
        const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
        const double along =
            std::clamp(openscad::dot(point - ring[i], edge) / openscad::dot(edge, edge), 0.0, 1.0);
        least = std::min(least, openscad::length(ring[i] + along * edge - point));
      }
    }
  }
  return least;
}

/// Squares of a grid, which are full of ties, or else a tangled polygon.
Region random_region(uint64_t seed) {
  Region squares;
  Ring tangle;
  for (uint64_t i = 0; i < 30; ++i) {
    const Vec2 point = 7 * uniform_point(hash(seed, i));
    const double x = std::floor(point.x);
    const double y = std::floor(point.y);
    squares.push_back({{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}});
    if (i < 9) tangle.push_back(point);
  }
  if (seed % 2 == 0) return openscad::unite(squares);
  return openscad::subtract({{{{-1, -1}, {8, -1}, {8, 8}, {-1, 8}}}},
                            openscad::fill_even_odd({&tangle, 1}));
}

TEST(OpenscadRoof, ItsHeightIsTheDistanceFromTheOutline) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Region region = random_region(seed);
    scene::Mesh mesh = openscad::roof({.kind = openscad::Kind::roof}, region, {120});
    ASSERT_FALSE(mesh.triangles.empty());
    for (const auto [a, b, c] : mesh.triangles) {
      const Vec3 middle = (mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3;
      if (middle.z == 0) continue;
      const double distance = distance_to_outline(region, {middle.x, middle.y});
      ASSERT_NEAR(middle.z, distance, 1e-4 + distance * (1 - std::cos(pi / 118))) << seed;
    }
    EXPECT_EQ(scene::MeshTopology(mesh).closure(mesh), scene::Closure::outward) << seed;
    mesh = openscad::roof({.arguments = {{"method", {"straight"}}}}, region, {120});
    EXPECT_EQ(scene::MeshTopology(mesh).closure(mesh), scene::Closure::outward) << seed;
  }
}

TEST(OpenscadRoof, TheMethodDecidesBetweenAValleyAndACone) {
  const Design straight =
      Design::of_csg(block(R"(roof(method = "straight", $fn = 0))", ell_footprint));
  const Design round = Design::of_csg(block(R"(roof(method = "voronoi", $fn = 0))", ell_footprint));
  EXPECT_NEAR(straight.height_at(7, 6), 4, 1e-3);
  EXPECT_NEAR(round.height_at(7, 6), 5, 3e-3);
  EXPECT_TRUE(is_near(round.normal({7, 6, 50}, {7, 6, 0}), normalize({0.6, 0.8, 1}), 0.01));
  for (const Design* design : {&straight, &round}) {
    EXPECT_NEAR(design->height_at(17, 4), 3, 1e-3);
    EXPECT_EQ(design->height_at(11, 11), 100);
  }
}

TEST(OpenscadRoof, ItIsASolidLikeAnyOther) {
  const std::string ring = block("roof()", block("difference()", circle(10) + circle(4)));
  const Design chamfered =
      Design::of_csg(block("intersection()", ring + moved({-20, -20, 0}, cube({40, 40, 2}))));
  EXPECT_NEAR(chamfered.height_at(7, 0), 2, 1e-4);
  EXPECT_NEAR(chamfered.height_at(3, 4), 1, 5e-3);
  EXPECT_NEAR(Design::of_csg(block("hull()", ring)).height_at(0, 0), 3, 5e-3);
  EXPECT_NEAR(Design::of_csg(block("roof()", circle(10))).height_at(0.6, 0.8), 9, 5e-3);
}

}  // namespace
}  // namespace lancer::test
