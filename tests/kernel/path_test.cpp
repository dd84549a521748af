#include "support/pictures.h"

namespace lancer::test {
namespace {

using kernel::Strategy;

constexpr Vec3 viewpoint{0, -1, 1};
const std::string& white_floor() {
  static const std::string floor = floor_at(0, matte(white));
  return floor;
}

Options direct_only(int samples = 1024, Strategy strategy = Strategy::both) {
  Options options = unbiased(samples);
  options.depth = 1;
  options.strategy = strategy;
  return options;
}

TEST(Path, AGlowingCavityGivesTheGeometricSeries) {
  const std::string wall = matte({0.25F, 0.5F, 0.8F}, rgb("EmissiveColor", white));
  for (const std::string& cavity : {subtract(wall + box({9, 9, 9}, {}) + sphere(3, {})),
                                    cube_mesh(wall + at({}, xyz("scale", splat(5))), 0xfff)}) {
    const Rgb found = traced(cavity, viewpoint, {}, unbiased(8192));
    EXPECT_TRUE(is_near(found * Rgb{0.75F, 0.5F, 0.2F}, white, 0.01)) << cavity;
    Options limited = unbiased(2048);
    limited.depth = 2;
    EXPECT_NEAR(traced(cavity, viewpoint, {}, limited).g, 1.75, 0.01);
    limited.depth = 0;
    EXPECT_TRUE(is_near(traced(cavity, viewpoint, {}, limited), white));
  }
}

TEST(Path, VarnishFollowsFresnelsLawAndAddsNoLight) {
  const auto at_60_degrees = [](Rgb base) {
    const std::string varnished =
        tag("Material", "", rgb("DiffuseColor", base) + "<Surface coated='true' roughness='0'/>");
    return traced(floor_at(0, varnished) + ambient(), {std::numbers::sqrt3, 0, 1}, {}).g;
  };
  EXPECT_NEAR(at_60_degrees(black), 0.0892, 5e-4) << "Schlick's form gives 0.07";
  EXPECT_NEAR(at_60_degrees(white), 1, 0.005);
}

TEST(Path, WhiteAndGlassObjectsVanishInAFurnace) {
  write_bytes_image("white.png", 2, 2, 1, {255, 255, 255, 255});
  const std::string frosted =
      surface(white, 0, 0.5, rgb("TransparentColor", white), "refraction_index='1.5'");
  for (const std::string& material : {matte(white), mirror(white), glass(1.5),
                                      surface(white, 1, 0.8), surface(white, 0, 0.3), frosted}) {
    for (const char* furnace : {"<EnvironmentLight/>", "<EnvironmentLight file='white.png'/>"}) {
      const std::string die = subtract(material + box({2, 2, 2}, {}) + sphere(1, {0, -1, 1}));
      EXPECT_TRUE(
          is_near(mean_of(picture(die + furnace + camera({1, -3, 3}, {}, "fieldOfView='25deg'"),
                                  unbiased(512, 16))),
                  white, 0.01))
          << material << furnace;
    }
  }
}

TEST(Path, TheLabsLightsGiveWhatTheyDoInClassicMode) {
  std::string many;
  for (int i = 0; i < 40; ++i) {
    const char* attenuation =
        i % 3 == 0 ? "<Attenuation linear='2'/>" : "<Attenuation quadratic='3'/>";
    many += lamp({3 * std::sin(i), 3 * std::cos(3 * i), i % 5 - 0.5}, "",
                 rgb("Color", grey(0.1F)) + (i % 4 == 0 ? "" : attenuation));
  }
  const std::string spot =
      tag("SpotLight", "exponent='3'", xyz("Position", {0, 0, 2}) + xyz("Direction", {3, 0, -4}));
  for (const std::string& lights :
       {ambient(grey(0.4F)), sun({4, 0, -3}) + lamp({3, 0, 4}, "", "<Attenuation linear='1'/>"),
        spot, many + spot,
        lamp({0, 0, 9}, "radius='2'") + box({9, 9, 0.1}, {4.5, 0, 5}, matte(black)),
        sun({0, 0, -1}) + box({1, 1, 1}, {0, 0, 4}, glass(1, grey(0.5F), {0.9F, 0.5F, 0.1F}))}) {
    const std::string scene = floor_at(0, matte({0.8F, 0.4F, 0.2F})) + lights;
    EXPECT_TRUE(is_near(traced(scene, viewpoint, {}, direct_only()),
                        seen(scene, viewpoint, {}, {.shadow_samples = 4096}), 0.004))
        << lights;
  }
}

TEST(Path, TheCameraSeesTheBackgroundAndNotTheAmbientSky) {
  const std::string sky = ambient(red) + rgb("BackgroundColor", blue);
  EXPECT_EQ(traced(sky + floor_at(0, glass(1)), viewpoint, {}, unbiased(4)), blue);
  EXPECT_EQ(traced(sky + floor_at(0, mirror(white)), viewpoint, {}, unbiased(4)), red);
}

TEST(Path, EmittersMatchTheirFormFactorsByEveryStrategy) {
  // A sphere of radius 1 at height 2 gives 1/4, and a disc 1/5, as does a cylinder standing on it.
  const std::string lit = glow(white);
  const std::string square_lamp = tag("Plane", "width='2' height='2'", at({0, 0, 2}) + lit);
  const double square_factor = 4 / pi * std::atan(1 / std::sqrt(5)) / std::sqrt(5);
  const std::string instanced = tag("Define", "name='a'", cube_mesh(lit)) +
                                tag("Use", "name='a'", at({0, 0, 3}, xyz("scale", {-2, 2, 2})));
  for (const auto& [emitter, factor] : std::vector<std::pair<std::string, double>>{
           {sphere(1, {0, 0, 2}, lit), 0.25},
           {tag("Disk", "", at({0, 0, 2}) + lit), 0.2},
           {cylinder(1, 3, {0, 0, 2}, lit), 0.2},
           {subtract(cylinder(1, 2, {0, 0, 1}, lit) + floor_at(2)), 0.2},
           {subtract(cylinder(1, 3, {0, 0, 2}, lit) + sphere(0.8, {0, 0, 2})), 0.2},
           {square_lamp, square_factor},
           {instanced, square_factor},
           {unite(lit + box({1.5, 2, 1}, {-0.25, 0, 2.5}) + box({1.5, 2, 1}, {0.25, 0, 2.5})),
            square_factor},
           {square_lamp + tag("Triangle", "",
                              "<A x='-9' y='-9'/><B x='9' y='-9'/><C y='9'/>" + at({0, 0, 2})),
            square_factor},
           {intersect(cube_mesh(lit + at({0, 0, 3}, xyz("scale", splat(2)))) + sphere(9, {})),
            square_factor},
           {tag("Torus", "radius='2' tubeRadius='0.5'", at({0, 0, 2}) + lit),
            std::sin(2 * std::asin(0.5 / std::sqrt(8)))}}) {
    for (const Strategy strategy : {Strategy::both, Strategy::lights, Strategy::materials}) {
      EXPECT_NEAR(
          traced(white_floor() + emitter, {0, -1, 0.3}, {}, direct_only(8192, strategy)).r / factor,
          1, 0.01)
          << emitter << static_cast<int>(strategy);
    }
  }
}

TEST(Path, StrategiesAgreeOnGlossAndAnEnvironment) {
  write_bytes_image("sky.png", 4, 2, 1, {20, 255, 90, 10, 0, 0, 0, 0});
  const std::string scene = floor_at(0, surface({0.9F, 0.6F, 0.3F}, 0.5, 0.45)) +
                            sphere(0.7, {0, 2, 2}, glow(grey(3))) +
                            "<EnvironmentLight file='sky.png'/>";
  const Rgb both = traced(scene, viewpoint, {}, direct_only(4096));
  EXPECT_GT(both.r, 0.3);
  for (const Strategy strategy : {Strategy::lights, Strategy::materials}) {
    EXPECT_TRUE(
        is_near(traced(scene, viewpoint, {}, direct_only(4096, strategy)), both, 0.01 * both.r));
  }
}

TEST(Path, ThousandsOfLightsAddUp) {
  std::string lights;
  double expected = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec3 center{40 * (wrap_unit(i * 0.618) - 0.5), 40 * (i / 3000.0 - 0.5), 2};
    lights += sphere(0.01, center, glow(grey(1000)));
    expected += 1000 * 1e-4 * center.z / std::pow(length(center), 3);
  }
  EXPECT_NEAR(traced(white_floor() + lights, viewpoint, {}, direct_only(256)).r / expected, 1,
              0.01);
}

TEST(Path, ASolidShinesOutwardsAndAOneSidedEmitterKeepsItsSideWhenMirrored) {
  EXPECT_EQ(traced(sphere(5, {}, glow(white)), viewpoint, {}, unbiased(4)), black);
  for (const char* scale : {"<scale/>", "<scale x='-1'/>"}) {
    const std::string lamp = tag("Triangle", "",
                                 "<A x='-9' y='-9'/><B y='9'/><C x='9' y='-9'/>" + glow(white) +
                                     "<BackMaterial/>" + at({0, 0, 2}, scale));
    EXPECT_GT(traced(white_floor() + lamp, viewpoint, {}, direct_only(64, Strategy::lights)).r,
              0.8);
    EXPECT_EQ(traced(floor_at(4, matte(white)) + lamp, {0, 0, 3}, {0, 0, 4}, direct_only(64)),
              black);
  }
}

TEST(Path, AnEmitterInTintedGlassIsAbsorbedAlikeByEveryStrategy) {
  const std::string scene = white_floor() + sphere(1, {0, 0, 2}, glow(white)) +
                            box({40, 40, 3}, {0, 0, 2}, glass(1, grey(0.5F)));
  // The mean over the sphere's cone of the cosine and of what the glass lets through.
  double expected = 0;
  for (int i = 0; i < 1000; ++i) {
    const double cosine = std::lerp(std::sqrt(0.75), 1, (i + 0.5) / 1000);
    const double inside = 2 * cosine - std::sqrt(4 * cosine * cosine - 3) - 0.5 / cosine;
    expected += 2 * cosine * std::exp(-0.5 * inside) * (1 - std::sqrt(0.75)) / 1000;
  }
  for (const Strategy strategy : {Strategy::both, Strategy::lights, Strategy::materials}) {
    EXPECT_NEAR(traced(scene, {0, -1, 0.3}, {}, direct_only(4096, strategy)).r / expected, 1, 0.01);
  }
}

TEST(Path, LiquidThatTouchesOrOverlapsItsGlassHasOneBoundary) {
  const double inner = fresnel_reference(0, 1.5, 1.33);
  // Radiance is also divided by the square of the index that it leaves.
  const double expected = 0.96 * (1 - inner) / (1 - 0.04 * inner) / square(1.33);
  for (const double overlap : {0.0, 0.01}) {
    const std::string scene = box({9, 9, 2}, {0, 0, 1}, glass(1.5)) +
                              box({2, 2, 1}, {0, 0, overlap - 0.5}, glass(1.33)) +
                              sphere(0.2, {0, 0, -0.5}, glow(white));
    EXPECT_NEAR(traced(scene, {0, 0, 5}, {}).r, expected, 0.003);
  }
}

TEST(Path, FogVeilsTheCameraRayAndItsMirrorImagesOnly) {
  const std::string fog = tag("Fog", "type='linear' start='0' end='10'", rgb("Color", blue));
  EXPECT_TRUE(
      is_near(traced(fog + floor_at(0, mirror(white)) + floor_at(5, glow(red)), {0, 0, 2}, {}),
              mix(blue, mix(blue, red, 0.5), 0.8), 1e-3));
  EXPECT_TRUE(is_near(traced(fog + white_floor() + floor_at(5, glow(red)), {0, 0, 2}, {}),
                      mix(blue, red, 0.8), 1e-3));
}

TEST(BothModes, ACutOutLetsRaysAndLightThrough) {
  write_bytes_image("holes.png", 2, 1, 2, {255, 64, 255, 255});
  const auto leaf = [](Text attributes) {
    return floor_at(2, matte(black, "<AlphaMap file='holes.png' " + attributes + "/>")) +
           white_floor() + sun({0, 0, -1});
  };
  for (const auto& [attributes, x, expected] : {std::tuple{"cutoff='0.5'", 0.25, 1.0},
                                                {"cutoff='0.5'", 0.75, 0.0},
                                                {"", 0.25, square(191 / 255.0)}}) {
    EXPECT_NEAR(seen(leaf(attributes), {x, 0, 3}, {x, 0, 0}, {.depth = 1}).r, expected, 1e-5);
    EXPECT_NEAR(traced(leaf(attributes), {x, 0, 3}, {x, 0, 0}, direct_only()).r, expected, 2e-3);
  }
}

TEST(BothModes, ThinGlassReflectsButDoesNotBend) {
  const std::string pane = floor_at(0, tag("Material", "thin='true' refraction_index='1.5'",
                                           rgb("TransparentColor", white))) +
                           sphere(0.1, -viewpoint, glow(white));
  const double once = fresnel_reference(pi / 4, 1, 1.5);
  EXPECT_NEAR(seen(pane, viewpoint, {}).r, (1 - once) / (1 + once), 1e-5);
  EXPECT_NEAR(traced(pane, viewpoint, {}).r, (1 - once) / (1 + once), 2e-3);
}

TEST(BothModes, ANormalMappedMirrorHasNoBlackSpots) {
  write_bytes_image("tilt.png", 2, 1, 3, {51, 128, 230, 128, 204, 230});
  const std::string floor =
      floor_at(0, matte(black, rgb("ReflectiveColor", white) + "<NormalMap file='tilt.png'/>"));
  EXPECT_TRUE(is_near(normal_seen(floor, {0.25, 0, 1}, {0.25, 0, 0}), {-0.6, 0, 0.8}, 0.005));
  EXPECT_TRUE(is_near(normal_seen(floor, {0.75, 0, 1}, {0.75, 0, 0}), {0, -0.6, 0.8}, 0.005))
      << "the image's top is at v = 0";
  const std::string scene =
      floor + "<EnvironmentLight/>" + camera({50, 0, 1}, {}, "fieldOfView='1deg'");
  for (const Options& options : {sized(16, 16), unbiased(4, 16)}) {
    EXPECT_EQ(count_pixels(picture(scene, options), [](Rgb color) { return color.r < 0.999; }), 0);
  }
}

TEST(BothModes, AnEnvironmentIsSeenAndLightsFromAbove) {
  write_bytes_image(
      "halves.png", 2, 8, 3,
      {255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0,
       255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255});
  const std::string sky =
      "<EnvironmentLight file='halves.png' intensity='2'/>" + rgb("BackgroundColor", green);
  for (const auto& [body, color] : {std::pair{sky, blue},
                                    {sky + floor_at(0, mirror(white)), red},
                                    {sky + white_floor(), red},
                                    {sky + floor_at(0, surface(white, 1, 0)), red}}) {
    EXPECT_TRUE(is_near(seen(body, viewpoint, {}), 2 * color, 0.03)) << body;
    EXPECT_TRUE(is_near(traced(body, viewpoint, {}), 2 * color, 0.03)) << body;
  }
}

TEST(Path, ACoarseSmoothMeshIsLitAsItsNormalsSay) {
  write_text("diamond.obj",
             "v 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\nf 1 2 5\nf 2 3 5\nf 3 4 "
             "5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n");
  const std::string scene = "<Mesh file='diamond.obj' creaseAngle='90deg'/>" +
                            sun({-1, -0.3, -0.2}) + camera({0.5, -3, 1}, {});
  Options smooth = sized(48, 48, Shading::diffuse);
  smooth.samples = 256;
  Options options = unbiased(256, 48);
  options.depth = 1;
  EXPECT_EQ(differing(picture(scene, options), picture(scene, smooth), 8), 0);
}

}  // namespace
}  // namespace lancer::test
