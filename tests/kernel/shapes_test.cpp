#include "support/pictures.h"

namespace lancer::test {
namespace {

Rgb uv_seen(Text body, Vec3 from, Vec3 to) {
  return seen(body, from, to, {.shading = Shading::uv});
}

TEST(Shapes, Sphere) {
  EXPECT_TRUE(is_near(uv_seen("<Sphere/>", {5, 0, 0}, {}), {0.25F, 0.5F, 0}));
  EXPECT_TRUE(is_near(uv_seen("<Sphere/>", {-5, 0, 5}, {}), {0.75F, 0.75F, 0}));
  EXPECT_NEAR(distance_seen("<Sphere radius='2'/>", {0, 0, 1}, {0, 0, 5}), 1, 1e-6);
  EXPECT_TRUE(is_near(normal_seen("<Sphere/>", {}, {0, 0, 1}), {0, 0, -1}))
      << "normals face the ray";
}

TEST(Shapes, AnEllipsoidHasItsOwnNormals) {
  const std::string egg = tag("Sphere", "", at({}, "<scale x='-2'/>"));
  EXPECT_TRUE(is_near(normal_seen(egg, {1.2, 0, 5}, {1.2, 0, 0}), normalize({1.2 / 4, 0, 0.8})));
}

TEST(Shapes, Planes) {
  EXPECT_TRUE(is_near(uv_seen("<Plane/>", {7, -3, 1}, {7, -3, 0}), {7, -3, 0}));
  EXPECT_TRUE(is_near(uv_seen("<Plane width='4'/>", {1, 9, 1}, {1, 9, 0}), {0.75F, 9, 0}));
  EXPECT_EQ(distance_seen("<Plane width='4'/>", {2.1, 0, 1}, {2.1, 0, 0}), 0);
  EXPECT_TRUE(is_near(uv_seen("<Plane size='4'/>", {1, 3, 1}, {1, 3, 0}), {0.25F, 0.75F, 0}));
  EXPECT_EQ(distance_seen("<Plane size='4'/>", {-0.1, 1, 1}, {-0.1, 1, 0}), 0);
}

TEST(Shapes, Cones) {
  const std::string cone = "<Cylinder bottomRadius='2' topRadius='1' height='4'/>";
  EXPECT_NEAR(distance_seen(cone, {0, 5, 1}, {0, 0, 1}), 3.25, 1e-6);
  EXPECT_TRUE(is_near(normal_seen(cone, {0, 5, 1}, {0, 0, 1}), normalize({0, 4, 1})));
  EXPECT_TRUE(is_near(uv_seen(cone, {0, 5, 1}, {0, 0, 1}), {0.25F, 0.25F, 0}));
  EXPECT_TRUE(is_near(uv_seen(cone, {0.3, -0.4, 9}, {0.3, -0.4, 0}), {0.3F, -0.4F, 0}));
  EXPECT_NEAR(distance_seen(cone, {1.5, 0, 9}, {1.5, 0, 0}), 7, 1e-6) << "steeper than the side";
  EXPECT_NEAR(distance_seen(cone, {0, 0, 12}, {1, 0, 8}), 0, 1e-6) << "along the side, outside it";
  EXPECT_NEAR(distance_seen("<Cylinder topRadius='0'/>", {0, 0, 3}, {}), 2, 1e-6) << "onto the tip";
}

TEST(Shapes, Box) {
  const std::string brick = "<Box width='2' depth='4' height='6'/>";
  EXPECT_NEAR(distance_seen(brick, {9, 0, 0}, {}), 8, 1e-6);
  EXPECT_NEAR(distance_seen(brick, {0, -9, 0}, {}), 7, 1e-6);
  EXPECT_NEAR(distance_seen(brick, {0, 0, 9}, {}), 6, 1e-6);
  EXPECT_TRUE(is_near(uv_seen(brick, {0.5, -9, 1.5}, {0.5, 0, 1.5}), {0.75F, 0.25F, 0}));
}

TEST(Shapes, Torus) {
  const std::string ring = "<Torus radius='2' tubeRadius='0.5'/>";
  EXPECT_NEAR(distance_seen(ring, {9, 0, 0}, {}), 6.5, 1e-6);
  EXPECT_NEAR(distance_seen(ring, {}, {1, 1, 0}), 1.5, 1e-6);
  EXPECT_NEAR(distance_seen(ring, {0, 2.3, 5}, {0, 2.3, 0}), 4.6, 1e-6);
  EXPECT_TRUE(is_near(normal_seen(ring, {0, 2.3, 5}, {0, 2.3, 0}), {0, 0.6, 0.8}));
  EXPECT_EQ(distance_seen(ring, {0, 0, 5}, {}), 0);
  EXPECT_NEAR(distance_seen("<Torus radius='3' tubeRadius='5'/>", {}, {0, 0, 1}), 4, 1e-6)
      << "with no hole";
}

TEST(Shapes, ATriangleKeepsItsCornersWhenMirrored) {
  const std::string corners = "<A/><B x='2'/><C y='4'/>";
  EXPECT_TRUE(
      is_near(uv_seen(tag("Triangle", "", corners), {1, 1, 1}, {1, 1, 0}), {0.5F, 0.25F, 0}));
  const std::string mirrored =
      tag("Triangle", "", corners + at({}, "<scale x='-1'/>") + matte(red) + "<BackMaterial/>");
  EXPECT_TRUE(is_near(uv_seen(mirrored, {-1, 1, 1}, {-1, 1, 0}), {0.5F, 0.25F, 0}));
  EXPECT_EQ(seen(mirrored + ambient(), {-1, 1, 1}, {-1, 1, 0}), red);
}

}  // namespace
}  // namespace lancer::test
