#include "support/pictures.h"

namespace lancer::test {
namespace {

/// A patch of floor around the origin, in a view 4 wide, so that walls of 0.01 are thin.
Image floor_under(Text body, int depth, int samples = 4) {
  Options options = unbiased(samples, 16);
  options.depth = depth;
  return picture(
      floor_at(0, matte(white)) + body + camera({0, 0, 0.5}, {}, "orthographicHeight='4'"),
      options);
}

std::string pane(double height) { return box({1e4, 1e4, 0.01}, {0, 0, height}, glass(1.5)); }

TEST(ThinWalls, APaneLetsTheSunThroughWithNoNoise) {
  const double angle = radians(50);
  const std::string light = sun({std::sin(angle), 0, -std::cos(angle)});
  const double once = square(1 - fresnel_reference(angle, 1, 1.5));
  const auto differs_from = [&](double share) {
    return [&, share](Rgb color) { return std::abs(color.r - share * std::cos(angle)) > 1e-3; };
  };
  EXPECT_EQ(count_pixels(floor_under(light + pane(1), 3), differs_from(once)), 0);
  EXPECT_EQ(
      count_pixels(floor_under(light + pane(1) + pane(1.1), 5, 1),
                   [&](Rgb color) { return color.r < 0.999 * square(once) * std::cos(angle); }),
      0);
  EXPECT_EQ(mean_of(floor_under(light + pane(1), 2)), black) << "each refraction is a bounce";
}

TEST(ThinWalls, ASkyBehindAPaneCountsOnce) {
  // The mean of the transmittance, weighted by the cosine, over a disc of 40°.
  double expected = 0;
  for (int i = 0; i < 1000; ++i) {
    const double angle = std::asin(std::sin(radians(40)) * std::sqrt((i + 0.5) / 1000));
    expected += square(1 - fresnel_reference(angle, 1, 1.5)) / 1000;
  }
  const auto lit = [](Text glazing, kernel::Strategy strategy) {
    scene::Description scene = load(floor_at(0, matte(white)) + glazing + "<EnvironmentLight/>" +
                                    camera({0, 0, 0.5}, {}, "orthographicHeight='4'"));
    scene.lights[{0}].disc_radius = radians(40);
    Options options = unbiased(256, 16);
    options.depth = 3;
    options.strategy = strategy;
    return mean_of(rendered(scene, options).image).r;
  };
  const double open = lit("", kernel::Strategy::both);
  for (const auto strategy :
       {kernel::Strategy::both, kernel::Strategy::lights, kernel::Strategy::materials})
    EXPECT_NEAR(lit(pane(1), strategy) / open, expected, 0.01);
}

TEST(ThinWalls, ABulbKeepsItsFilamentsLight) {
  const std::string filament = sphere(0.002, {0, 0, 2}, glow(grey(1e6F)));
  const std::string bulb =
      subtract(glass(1.5) + sphere(0.15, {0, 0, 2}) + sphere(0.145, {0, 0, 2}));
  const Image bare = floor_under(filament, 3);
  const Image glazed = floor_under(filament + bulb, 3);
  for (size_t i = 0; i < bare.pixels().size(); ++i)
    ASSERT_NEAR(glazed.pixels()[i].rgb.r / bare.pixels()[i].rgb.r, 0.96 * 0.96, 0.01) << i;
}

}  // namespace
}  // namespace lancer::test
