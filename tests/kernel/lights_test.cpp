#include "support/pictures.h"

namespace lancer::test {
namespace {

constexpr Rgb ochre{0.8F, 0.4F, 0.2F};

/// The origin of a floor, seen from 45 degrees.
Rgb floor_point(Text body, Text material = matte(ochre), const Options& options = {}) {
  return seen(floor_at(0, material) + body, {0, -1, 1}, {}, options);
}

std::string spot(Text attributes, Vec3 direction) {
  return tag("SpotLight", attributes, xyz("Position", {0, 0, 2}) + xyz("Direction", direction));
}

TEST(Lights, AmbientUsesTheDiffuseColourUnlessItHasItsOwn) {
  EXPECT_TRUE(is_near(floor_point(ambient(grey(0.2F)) + ambient(grey(0.3F))), 0.5 * ochre));
  EXPECT_TRUE(is_near(floor_point(ambient(grey(0.5F)), matte(ochre, rgb("AmbientColor", blue))),
                      0.5 * blue));
}

TEST(Lights, DirectionalFollowsLambert) {
  EXPECT_TRUE(is_near(floor_point(sun({4, 0, -3}, {1, 0.5F, 2})), 0.6 * ochre * Rgb{1, 0.5F, 2}));
  EXPECT_EQ(floor_point(sun({4, 0, 3})), black);
}

TEST(Lights, APointFadesOnlyByItsAttenuation) {
  EXPECT_TRUE(is_near(floor_point(lamp({3, 0, 4})), 0.8 * ochre));
  EXPECT_TRUE(
      is_near(floor_point(lamp({3, 0, 4}, "",
                               "<Attenuation constant='0.5' linear='0.2' quadratic='0.1'/>")),
              0.2 * ochre));
}

TEST(Lights, ASpotHasAnExponentAndAnEdge) {
  EXPECT_TRUE(is_near(floor_point(spot("exponent='3'", {3, 0, -4})), 0.512 * ochre));
  EXPECT_TRUE(is_near(floor_point(spot("cutoff='37deg'", {3, 0, -4})), ochre));
  EXPECT_EQ(floor_point(spot("cutoff='36deg'", {3, 0, -4})), black);
}

TEST(Lights, HighlightsArePhongs) {
  const std::string shiny = matte(black, rgb("SpecularColor", ochre, "exponent='4'"));
  EXPECT_TRUE(is_near(floor_point(sun({0, 0, -1}), shiny), 0.25 * ochre)) << "cos(45°)^4";
  EXPECT_TRUE(is_near(floor_point(sun({0, -1, -1}), shiny), ochre));
  EXPECT_EQ(floor_point(sun({0, -1, 0.01}), shiny), black) << "the light is behind the surface";
}

TEST(Lights, AViewerAtInfinityGivesOneHighlightEverywhere) {
  const std::string scene = floor_at(0, matte(black, rgb("SpecularColor", white, "exponent='9'"))) +
                            sun({0, 0, -1}) + camera({0, 0, 1}, {});
  EXPECT_LT(picture(scene, sized(9, 9)).at(0, 0).rgb.r, 0.5);
  EXPECT_TRUE(is_near(
      picture(scene + "<LightModel localViewer='false'/>", sized(9, 9)).at(0, 0).rgb, white));
}

TEST(Lights, BackFacesFollowTheLightModel) {
  const std::string sheet =
      floor_at(0, matte(red) + tag("BackMaterial", "", rgb("DiffuseColor", green))) +
      sun({0, 0, -1}, grey(0.25F)) + sun({0, 0, 1}, grey(0.5F));
  EXPECT_TRUE(is_near(seen(sheet, {0, 0, 1}, {}), 0.25 * red));
  EXPECT_TRUE(is_near(seen(sheet, {0, 0, -1}, {}), 0.5 * green));
  EXPECT_TRUE(is_near(seen(sheet + "<LightModel twoSided='false'/>", {0, 0, -1}, {}), 0.25 * red));
}

TEST(Shadows, TwoOccludersAreNoDarkerThanOne) {
  const std::string lights = ambient(grey(0.25F)) + lamp({0, 0, 9});
  EXPECT_TRUE(is_near(floor_point(lights + sphere(0.5, {0, 0, 3})), 0.25 * ochre));
  EXPECT_TRUE(
      is_near(floor_point(lights + sphere(0.5, {0, 0, 3}) + sphere(0.5, {0, 0, 6})), 0.25 * ochre));
  EXPECT_TRUE(is_near(floor_point(lights + sphere(0.5, {0, 0, 12})), 1.25 * ochre))
      << "beyond the light";
}

TEST(Shadows, ALightSetIntoTheCeilingStillShines) {
  EXPECT_TRUE(is_near(floor_point(lamp({3, 0, 4}) + floor_at(4)), 0.8 * ochre));
}

TEST(Shadows, GlassTintsBySurfaceAndByLength) {
  const std::string slab = box({9, 9, 2}, {0, 0, 4}, glass(1.5, {0, 0.5F, 1}, grey(0.5F)));
  const Rgb through = 0.25 * Rgb{1, std::exp(-0.5F * 2.5F), std::exp(-2.5F)};
  EXPECT_TRUE(is_near(floor_point(slab + sun({3, 0, -4})), 0.8 * through * ochre));
}

TEST(Shadows, ASphericalLightIsScaledByItsVisibleShare) {
  // A disc on the axis hides a cone of the light's cone, and solid angle goes as 1 - cos.
  const std::string disc = cylinder(0.5, 1e-6, {0, 0, 5});
  const double share = 1 - (1 - 5 / std::hypot(5, 0.5)) / (1 - std::sqrt(1 - 0.04));
  const std::string light = lamp({0, 0, 10}, "radius='2'");
  EXPECT_TRUE(is_near(floor_point(light), ochre));
  EXPECT_TRUE(is_near(floor_point(light + disc), share * ochre, 0.004));
  EXPECT_TRUE(is_near(floor_point(light + disc, matte(ochre), {.shadow_samples = 10'000}),
                      share * ochre, 2e-4));
  EXPECT_EQ(distance_seen(light, {}, {0, 0, 1}), 0) << "rays do not see it";
}

TEST(Shadows, APenumbraIsSmoothByDefault) {
  const std::string scene = floor_at(0, matte(white)) + box({9, 9, 0.1}, {4.5, 0, 5}) +
                            lamp({0, 0, 10}, "radius='1'") +
                            camera({0, 0, 4}, {}, "orthographicHeight='2.5'");
  Options converged = sized(40, 40);
  converged.shadow_samples = 8192;
  EXPECT_EQ(differing(picture(scene, sized(40, 40)), picture(scene, converged), 3), 0);
}

TEST(Fog, TheThreeKindsMixByDistance) {
  const auto fogged = [](Text attributes) {
    return seen(floor_at(0, glow(red)) + tag("Fog", attributes, rgb("Color", blue)), {0, 0, 4}, {});
  };
  EXPECT_TRUE(is_near(fogged("type='linear' start='1' end='5'"), mix(blue, red, 0.25)));
  EXPECT_TRUE(is_near(fogged("type='linear' val1='1' val2='5'"), mix(blue, red, 0.25)));
  EXPECT_TRUE(is_near(fogged("type='linear' start='5' end='6'"), red));
  EXPECT_TRUE(is_near(fogged("type='linear' start='1' end='2'"), blue));
  EXPECT_TRUE(is_near(fogged("type='exp' density='0.2'"), mix(blue, red, std::exp(-0.8))));
  EXPECT_TRUE(is_near(fogged("type='exp2' val1='0.2'"), mix(blue, red, std::exp(-0.64))));
}

TEST(Fog, EachRayIsFoggedAndTheBackgroundIsNot) {
  const std::string fog = tag("Fog", "type='linear' start='0' end='10'", rgb("Color", blue)) +
                          rgb("BackgroundColor", green);
  const std::string mirror = floor_at(0, matte(black, rgb("ReflectiveColor", white)));
  EXPECT_EQ(seen(fog + mirror, {0, 0, 1}, {0, 0, 2}), green);
  EXPECT_TRUE(is_near(seen(fog + mirror + floor_at(5, glow(red)), {0, 0, 2}, {}),
                      mix(blue, mix(blue, red, 0.5), 0.8)));
}

}  // namespace
}  // namespace lancer::test
