#include "support/pictures.h"

namespace lancer::test {
namespace {

TEST(Mirrors, ShowObjectsButNotTheBackground) {
  const std::string scene = floor_at(0, mirror(grey(0.5F))) + sphere(0.5, {2, 0, 2}, glow(red)) +
                            rgb("BackgroundColor", blue);
  EXPECT_TRUE(is_near(seen(scene, {-1, 0, 1}, {}), 0.5 * red));
  EXPECT_EQ(seen(scene, {1, 0, 1}, {}), black);
  EXPECT_EQ(seen(scene, {1, 0, 1}, {1, 0, 2}), blue);
}

TEST(Mirrors, DepthCountsTheSurfacesLit) {
  const std::string hall =
      ambient() + floor_at(0, mirror(grey(0.5F), white)) + floor_at(2, mirror(grey(0.5F), white));
  const auto series = [](int terms) {
    return grey(2 - std::pow(0.5F, static_cast<float>(terms - 1)));
  };
  EXPECT_TRUE(is_near(seen(hall, {0, 0, 1}, {}), series(8)));
  EXPECT_TRUE(is_near(seen(hall + "<Render depth='3'/>", {0, 0, 1}, {}), series(3)));
  EXPECT_TRUE(is_near(seen(hall + "<Render depth='3'/>", {0, 0, 1}, {}, {.depth = 1}), series(1)));
  EXPECT_EQ(seen(hall, {0, 0, 1}, {}, {.depth = 0}), black);
}

TEST(Mirrors, AtDepthOneShowOnlyEmitters) {
  const std::string scene =
      ambient() + floor_at(0, mirror(white)) + floor_at(2, matte(green, rgb("EmissiveColor", red)));
  EXPECT_EQ(seen(scene, {0, 0, 1}, {}, {.depth = 1}), red);
  EXPECT_EQ(seen(scene, {0, 0, 1}, {}, {.depth = 2}), red + green);
}

TEST(Transparency, AtIndexOneIsPlainBlending) {
  const std::string pane = floor_at(0, matte(red, rgb("TransparentColor", grey(0.25F))));
  EXPECT_TRUE(is_near(seen(pane + ambient() + rgb("BackgroundColor", blue), {3, 0, 1}, {}),
                      0.75 * red + 0.25 * blue));
}

TEST(Transparency, OverlappingBlendedObjectsShowEveryFace) {
  const std::string veil = glass(1, black, grey(0.5F));
  EXPECT_TRUE(is_near(
      seen(sphere(1, {}, veil) + sphere(0.8, {0, 0, 1}, veil) + rgb("BackgroundColor", white),
           {0, 0, 5}, {}),
      grey(1 / 16.0F)));
}

TEST(Transparency, FresnelSplitsARay) {
  const std::string scene =
      floor_at(0, glass(1.5)) + floor_at(9, glow(red)) + floor_at(-9, glow(blue));
  for (const double angle : {0.0, 0.5, 1.0, 1.5}) {
    const Vec3 eye{std::sin(angle), 0, std::cos(angle)};
    EXPECT_TRUE(is_near(seen(scene, eye, {}), mix(blue, red, fresnel_reference(angle, 1, 1.5))));
    EXPECT_TRUE(is_near(seen(scene, -eye, {}), mix(red, blue, fresnel_reference(angle, 1.5, 1))));
  }
}

TEST(Transparency, RaysBendBySnellsLaw) {
  const double bent = std::asin(std::sin(pi / 4) / 1.5);
  const std::string scene = floor_at(0, glass(1.5)) +
                            sphere(0.01, {5 * std::sin(bent), 0, -5 * std::cos(bent)}, glow(white));
  EXPECT_NEAR(seen(scene, {-1, 0, 1}, {}).r, 1 - fresnel_reference(pi / 4, 1, 1.5), 1e-5);
}

TEST(Transparency, ASlabAbsorbsOnEveryPass) {
  const double pass = std::exp(-0.3);
  const double expected = 0.96 * 0.96 * pass / (1 - square(0.04 * pass));
  const std::string tinted = glass(1.5, grey(0.3F));
  const std::string mirrored = at({}, "<scale x='-1'/>");
  for (const std::string& slab :
       {box({1, 1, 1}, {}, tinted), tag("Box", "", tinted + mirrored), cube_mesh(tinted),
        cube_mesh(tinted + mirrored), cube_mesh(tinted, 0xfff), cube_mesh(tinted, 0x00c),
        unite(cube_mesh(tinted))}) {
    EXPECT_NEAR(seen(slab + floor_at(-2, glow(white)), {0.1, 0.2, 3}, {0.1, 0.2, 0}).r, expected,
                2e-5)
        << slab;
  }
}

TEST(Transparency, ACameraInsideGlassSeesThroughItsTint) {
  const std::string scene = sphere(5, {}, glass(1.5, grey(0.5F))) + sphere(1, {}, glow(white));
  EXPECT_NEAR(seen(scene, {0, 0, 3}, {}).r, std::exp(-1.0), 1e-5);
}

TEST(Transparency, ADeepTreeOfRaysEnds) {
  const std::string scene = sphere(1, {}, glass(1.5)) + sphere(0.5, {}, glass(2)) +
                            sphere(9, {}, glow(white)) + camera({0, 0, 3}, {});
  Options options = sized(32, 32);
  options.depth = 1000;
  const Image image = picture(scene, options);
  EXPECT_EQ(count_pixels(image, [](Rgb color) { return std::abs(color.r - 1) < 0.002; }), 32 * 32)
      << "glass loses no light";
}

class Textures : public testing::Test {
 protected:
  static Rgb at_uv(Text attributes, double u, double v) {
    write_bytes_image("four.png", 2, 2, 4,
                      {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 51, 102, 102, 102, 255});
    return seen(
        ambient() + floor_at(0, matte(grey(0.5F), "<Texture file='four.png' " + attributes + "/>")),
        {u, v, 1}, {u, v, 0});
  }

  /// A floor whose bump map rises from black to white along x.
  static std::string ramp(Text attributes, Text more = "") {
    write_bytes_image("ramp.png", 6, 1, 1, {0, 51, 102, 153, 204, 255});
    return floor_at(0, matte(black, "<BumpMap file='ramp.png' " + attributes + "/>" + more));
  }
};

TEST_F(Textures, TheThreeModes) {
  EXPECT_TRUE(is_near(at_uv("", 0.25, 0.25), 0.5 * red));
  EXPECT_TRUE(is_near(at_uv("mode='REPLACE'", 0.75, 0.25), green));
  EXPECT_TRUE(is_near(at_uv("mode='blend'", 0.75, 0.25), grey(0.5F)));
  EXPECT_TRUE(is_near(at_uv("mode='BLEND'", 0.25, 0.75), {0.4F, 0.4F, 0.6F}));
}

TEST_F(Textures, RepeatScaleAndFilter) {
  EXPECT_TRUE(is_near(at_uv("mode='REPLACE'", -0.25, 3.75), grey(0.4F)));
  EXPECT_TRUE(is_near(at_uv("mode='REPLACE' scale='4'", 3, 1), green));
  EXPECT_TRUE(is_near(at_uv("mode='REPLACE' scaleU='4' scaleV='0.1'", 1, 0.07), blue));
  EXPECT_TRUE(is_near(at_uv("mode='REPLACE' filter='linear'", 0.375, 0.25), {0.75F, 0.25F, 0}));
  EXPECT_TRUE(is_near(at_uv("mode='REPLACE' filter='linear'", 0, 0.25), {0.5F, 0.5F, 0}));
}

TEST_F(Textures, ABumpTiltsTheNormalByItsSlope) {
  // The image rises by 0.2 a texel, so by 1.2 across a tile.
  EXPECT_TRUE(is_near(normal_seen(ramp("height='0.5' scale='2'"), {0.9, 0, 1}, {0.9, 0, 0}),
                      normalize({-0.3, 0, 1})));
  EXPECT_TRUE(
      is_near(normal_seen(ramp("scale='2'"), {0.9, 0, 1}, {0.9, 0, 0}), normalize({-0.012, 0, 1})));
}

TEST_F(Textures, ABumpedMirrorHasNoBlackSpotsAtGrazingAngles) {
  const std::string scene = ramp("height='0.5'", rgb("ReflectiveColor", white)) +
                            floor_at(9, glow(white)) + camera({50, 0, 1}, {}, "fieldOfView='1deg'");
  EXPECT_EQ(count_pixels(picture(scene, sized(32, 32)), [](Rgb color) { return color != white; }),
            0);
}

TEST(ShadingSteps, EachAddsToTheLast) {
  write_bytes_image("half.png", 1, 1, 3, {51, 51, 51});
  const std::string material =
      matte(red, rgb("SpecularColor", green) + rgb("ReflectiveColor", grey(0.5F)) +
                     "<Texture file='half.png'/>");
  const std::string scene = floor_at(0, material) + ambient(grey(0.1F)) + sun({0, 0, -1}) +
                            sphere(0.1, {0, 0, 2}) + sphere(0.5, {4, 0, 3}, glow(blue));
  const auto step = [&](Shading shading) {
    return seen(scene, {-4, 0, 3}, {}, {.shading = shading});
  };
  EXPECT_TRUE(is_near(step(Shading::flat), red));
  EXPECT_TRUE(is_near(step(Shading::diffuse), {1.1F, 0, 0}));
  EXPECT_TRUE(is_near(step(Shading::phong), {1.1F, 0.6F, 0}));
  EXPECT_TRUE(is_near(step(Shading::shadows), {0.1F, 0, 0}));
  EXPECT_TRUE(is_near(step(Shading::mirrors), {0.1F, 0, 0.5F}));
  EXPECT_TRUE(is_near(step(Shading::textures), {0.02F, 0, 0.5F}));
  EXPECT_TRUE(is_near(step(Shading::normals), {0.5F, 0.5F, 1}));
  EXPECT_TRUE(is_near(step(Shading::depth), grey(5)));
}

}  // namespace
}  // namespace lancer::test
