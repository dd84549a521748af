#include "formats/load.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

/// The mean over a patch of floor around the origin, seen from just above it.
Rgb floor_patch(Text body, int depth, double height = 0.5) {
  Options options = unbiased(256, 48);
  options.depth = depth;
  return mean_of(picture(
      floor_at(0, matte(white)) + body + camera({0, 0, height}, {}, "orthographicHeight='0.4'"),
      options));
}

/// A mirror in the plane x = 2.
std::string wall(Text size) {
  return tag("Plane", size, at({2, 0, 1.5}, turn({0, 1, 0}, 90)) + mirror(grey(0.8F)));
}

TEST(Caustics, AMirrorAddsTheLightsImage) {
  for (const std::string attenuation :
       {"", "<Attenuation constant='0' quadratic='0.1'/>", "<Attenuation linear='0.3'/>"}) {
    const double direct = floor_patch(lamp({0, 0, 3}, "", attenuation), 2).r;
    const double image = 0.8 * floor_patch(lamp({4, 0, 3}, "", attenuation), 2).r;
    for (const char* size : {"width='1' height='1'", ""}) {
      // An endless mirror also shows the floor to itself, but only at a third bounce.
      EXPECT_NEAR(
          (floor_patch(lamp({0, 0, 3}, "", attenuation) + wall(size), 2).r - direct) / image, 1,
          0.01)
          << attenuation << size;
    }
  }
}

TEST(Caustics, ComeFromSunsAndSpotsToo) {
  EXPECT_NEAR(floor_patch(sun({4, 0, -3}) + wall(""), 2).r, 0.6 * 1.8, 0.005);
  const std::string spot =
      tag("SpotLight", "cutoff='20deg'", xyz("Position", {0, 0, 3}) + xyz("Direction", {4, 0, -3}));
  EXPECT_NEAR(floor_patch(spot + wall(""), 2).r, 0.6 * 0.8, 0.005);
  EXPECT_EQ(floor_patch(spot + wall(""), 1).r, 0) << "a caustic takes two bounces";
}

TEST(Caustics, AimingLeavesNoHole) {
  const std::string scene = floor_at(0, matte(white)) + sun({4, 0, -3}) + wall("") +
                            camera({0, 0, 0.5}, {}, "orthographicHeight='0.4'");
  Options options = unbiased(64, 48);
  options.depth = 2;
  for (options.seed = 0; options.seed < 6; ++options.seed) {
    EXPECT_EQ(count_pixels(picture(scene, options),
                           [](Rgb color) { return color.r < 0.7 || color.r > 2; }),
              0)
        << options.seed;
  }
}

TEST(Caustics, ASlabOfGlassLetsTheSunThrough) {
  EXPECT_NEAR(
      floor_patch(sun({0, 0, -1}) + box({2, 2, 0.5}, {0, 0, 3}, glass(1.5, grey(0.4F))), 3).r,
      0.96 * 0.96 * std::exp(-0.2), 0.007);
}

TEST(Caustics, AGlassBallFocusesAPointLight) {
  const std::string scene = lamp({0, 0, 20}) + sphere(1, {0, 0, 1.6}, glass(1.5));
  EXPECT_GT(floor_patch(scene, 8, 0.1).r, 5);
}

TEST(Caustics, CostNothingWhereThereCanBeNone) {
  const auto rays = [](Text body) {
    return rendered(load(body + camera({0, 0, 1}, {})), unbiased(1, 8)).rays;
  };
  EXPECT_EQ(rays(floor_at(0) + lamp({0, 0, 3})), 3 * 64)
      << "a camera ray, a shadow ray and a bounce";
  EXPECT_EQ(rays(floor_at(0, mirror(white)) + ambient()), 2 * 64);
}

TEST(Caustics, TheLabsMirrorScenesAreFiniteAndKeepTheirHues) {
  const auto lab = corpus("lab");
  if (!lab) GTEST_SKIP() << "LANCER_CORPUS is not set";
  const auto render = [&](Text name) {
    Diagnostics diagnostics;
    Options options = sized(100, 100);
    options.mode = scene::Mode::path;
    return rendered(load_scene(*lab / name, diagnostics), options).image;
  };
  EXPECT_EQ(
      count_pixels(render("deuxPlans.scn"), [](Rgb color) { return max_component(color) < 20; }),
      100 * 100);
  const Image spheres = render("troisSpheres.scn");
  EXPECT_GT(spheres.at(88, 45).rgb.g, 3 * spheres.at(88, 45).rgb.r);
  EXPECT_GT(spheres.at(58, 72).rgb.b, 3 * spheres.at(58, 72).rgb.g);
}

}  // namespace
}  // namespace lancer::test
