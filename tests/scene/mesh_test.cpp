#include "scene/mesh.h"

#include "support/pictures.h"

namespace lancer::test {
namespace {

using scene::Closure;

/// Two faces that meet along the y axis, the second three times as wide and bent down by `angle`.
scene::Mesh fold(double angle) {
  const Vec3 tip{3 * std::cos(angle), 0, -3 * std::sin(angle)};
  return {.positions = {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 1, 0}, {0, 0, 0}, tip},
          .triangles = {{0, 1, 2}, {3, 4, 5}}};
}

Vec3 normal_at_first_corner(const scene::Mesh& mesh) {
  return widen(mesh.normals[mesh.triangles[0][0]]);
}

Closure closure_of(Text element) { return load(element).meshes[{0}].closure; }

TEST(Mesh, NormalsAreAveragedByAreaAcrossFlatEdges) {
  const double angle = radians(20);
  const Vec3 expected = normalize(Vec3{0, 0, 1} + 3 * Vec3{std::sin(angle), 0, std::cos(angle)});
  EXPECT_TRUE(is_near(normal_at_first_corner(prepare_mesh(fold(angle), radians(30))), expected));
}

TEST(Mesh, CreasesStaySharp) {
  for (const double angle : {30.0, 40.0}) {
    EXPECT_TRUE(is_near(normal_at_first_corner(prepare_mesh(fold(radians(angle)), radians(30))),
                        {0, 0, 1}));
  }
  EXPECT_TRUE(prepare_mesh(fold(0.1), 0).normals.empty());
}

TEST(Mesh, GivenNormalsAreKeptAndMissingOnesFilled) {
  scene::Mesh mesh = fold(radians(90));
  mesh.normals = {{0, 0.6F, 0.8F}, {}, {}, {}, {}, {}};
  mesh = prepare_mesh(mesh, radians(30));
  EXPECT_TRUE(is_near(normal_at_first_corner(mesh), {0, 0.6, 0.8}));
  EXPECT_TRUE(is_near(widen(mesh.normals[mesh.triangles[1][0]]), {1, 0, 0}));
}

TEST(Mesh, CollapsedTrianglesAreDropped) {
  scene::Mesh mesh = fold(1);
  mesh.triangles.push_back({0, 4, 5});
  EXPECT_EQ(prepare_mesh(mesh, 0).triangles.size(), 2);
}

TEST(Mesh, ClosureFollowsEdgesAndWinding) {
  EXPECT_EQ(closure_of(cube_mesh()), Closure::outward);
  EXPECT_EQ(closure_of(cube_mesh("", 0xfff)), Closure::inward);
  EXPECT_EQ(closure_of(cube_mesh("", 0x013)), Closure::unoriented);
  EXPECT_EQ(prepare_mesh(fold(1), 0).closure, Closure::open);
}

}  // namespace
}  // namespace lancer::test
