#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string medium(Rgb scattering, Rgb absorption = black, Text attributes = "", Text more = "") {
  return tag("Medium", attributes,
             rgb("ScatteringColor", scattering) + rgb("AbsorptionColor", absorption) + more);
}
std::string volume(Text inside) { return tag("Material", "", inside); }
std::string smoke(float absorption, Text density = "") {
  return volume(medium(black, grey(absorption), "", density));
}

Options to_depth(int depth, int samples) {
  Options options = unbiased(samples);
  options.depth = depth;
  return options;
}

Options classic() { return {.mode = scene::Mode::classic}; }

TEST(Media, AWhiteOneVanishesInAFurnace) {
  const std::string fog = volume(medium({1, 2, 4}, black, "asymmetry='0.5'"));
  for (const std::string& thing :
       {sphere(1, {}, fog), cube_mesh(fog),
        subtract(fog + sphere(1, {}) + sphere(0.6, {0, 0, 0.7})),
        sphere(1, {}, volume(medium({3, 4, 5}, black, "", "<Texture type='noise' scale='0.4'/>"))),
        sphere(1, {},
               tag("Material", "refraction_index='1.3'",
                   rgb("TransparentColor", white) + medium(grey(2)))),
        box(splat(2), {}, fog) + sphere(0.5, {}, glass(1.5)),
        sphere(1, {},
               tag("Material", "",
                   rgb("DiffuseColor", white) +
                       tag("Surface", "",
                           "<Subsurface/>" + rgb("SubsurfaceRadius", {0.4F, 0.3F, 0.2F}))))})
    EXPECT_TRUE(
        is_near(traced("<EnvironmentLight/>" + thing, {0.1, 0, 4}, {}, unbiased(512)), white, 0.03))
        << thing;
}

TEST(Media, AbsorbByBeersLawWhereverTheyAre) {
  const std::string lit_floor = floor_at(0, glow(white));
  const std::string ramp =
      "<Texture type='ramp' space='world'><Frame><rotation y='-1' angle='90deg'/></Frame>"
      "<Stop position='0'/><Stop position='2' red='1' green='1' blue='1'/></Texture>";
  for (const auto& [things, depth] :
       {std::pair{box({2, 2, 2}, {0, 0, 1}, smoke(0.5)), 1.0},
        {box({2, 2, 1}, {0, 0, 0.5}, smoke(0.5)) + box({2, 2, 1}, {0, 0, 1.5}, smoke(0.2F)), 0.7},
        {sphere(1, {0, 0, 1}, smoke(0.3F)) + sphere(1, {0, 0, 2}, smoke(0.1F)), 0.8},
        {subtract(smoke(0.5) + sphere(1, {0, 0, 1}) + sphere(0.5, {0, 0, 1})), 0.5},
        {floor_at(9, smoke(0.1F)), 0.4},
        {medium(black, grey(0.2F)) + sphere(1, {0, 0, 2}, glass(1, grey(0.05F))), 0.5},
        {box({2, 2, 2}, {0, 0, 1}, smoke(0.8F, ramp)), 0.8}}) {
    EXPECT_TRUE(is_near(traced(lit_floor + things, {0, 0, 4}, {}), grey(std::exp(-depth)), 0.01))
        << things;
    EXPECT_TRUE(
        is_near(seen(lit_floor + things, {0, 0, 4}, {}, classic()), grey(std::exp(-depth)), 0.001))
        << things;
  }
}

TEST(Media, CoverATransparentBackgroundByWhatTheyStop) {
  Options options = unbiased(16);
  options.transparent = true;
  const std::string body =
      camera({0, 0, 4}, {}, "fieldOfView='0.1deg'") + sphere(1, {}, smoke(0.4F));
  EXPECT_NEAR(picture(body, options).at(1, 1).alpha, 1 - std::exp(-0.8), 1e-3);
}

TEST(Media, ASlabScattersOnceAsInChandrasekhar) {
  const Rgb scattering{0.3F, 0.6F, 1.2F};
  constexpr double absorption = 0.4, g = 0.4, cosine = 0.6;
  const double phase = (1 - g * g) / (4 * pi * std::pow(1 + g * g + 2 * g * cosine, 1.5));
  const auto radiance = [&](double sigma_s) {
    const double rate = (sigma_s + absorption) * (1 + 1 / cosine);
    return pi * sigma_s * phase * (1 - std::exp(-rate)) / rate;
  };
  const Rgb expected =
      to_rgb({radiance(scattering.r), radiance(scattering.g), radiance(scattering.b)});
  // A density of one everywhere is tracked like any other.
  for (const char* density :
       {"", "<Texture type='noise'><First red='1' green='1' blue='1'/></Texture>"}) {
    const std::string body =
        sun({0.8, 0, -cosine}) +
        box({50, 50, 1}, {},
            volume(medium(scattering, grey(absorption), "asymmetry='0.4'", density)));
    EXPECT_TRUE(
        is_near(traced(body, {0, 0, 4}, {}, to_depth(1, 8192)), expected, 0.015 * expected.b))
        << density;
    EXPECT_TRUE(is_near(seen(body, {0, 0, 4}, {}, classic()), expected, 0.02 * expected.b))
        << density;
  }
}

/// Of a light of colour 1 that falls off with the square, 1 above the x axis, seen from x = -5.
double glow_of_lamp(double sigma, double from_x, double to_x) {
  constexpr int steps = 20'000;
  double sum = 0;
  for (int i = 0; i < steps; ++i) {
    const double x = std::lerp(from_x, to_x, (i + 0.5) / steps);
    sum += sigma / 4 * std::exp(-sigma * (5 + x + std::hypot(x, 1))) / (x * x + 1);
  }
  return sum * (to_x - from_x) / steps;
}

TEST(Media, ASpotsBeamIsRightWithFewSamples) {
  const std::string spot = tag("SpotLight", "cutoff='10deg'",
                               xyz("Position", {0, 0, 1}) + xyz("Direction", {0, 0, -1}) +
                                   "<Attenuation constant='0' quadratic='1'/>");
  const double half = std::tan(radians(10));
  const double expected = glow_of_lamp(0.02, -half, half);
  EXPECT_TRUE(is_near(traced(spot + medium(grey(0.02F)), {-5, 0, 0}, {}, to_depth(1, 2)),
                      grey(expected), 0.01 * expected));
}

/// A ball of radius r and radiance 1/r² is that lamp.
TEST(Media, ASmallEmitterLightsThem) {
  const double expected = glow_of_lamp(0.002, -5, 2000);
  const std::string body = sphere(0.01, {0, 0, 1}, glow(grey(1e4))) + medium(grey(0.002F));
  EXPECT_TRUE(
      is_near(traced(body, {-5, 0, 0}, {}, to_depth(1, 256)), grey(expected), 0.01 * expected));
}

/// A mirror adds the light of the lamp's image. The air is so thin that
/// hardly any light scatters twice.
TEST(Media, PhotonsBringASmallEmittersLightFromAMirror) {
  const std::string air = box({4, 4, 4}, {}, volume(medium(grey(0.002F))));
  const auto bulb = [](double z) { return sphere(0.01, {0, 0, z}, glow(grey(1e4))); };
  const auto mean = [&](Text things, int depth) {
    Options options = unbiased(32, 24);
    options.depth = depth;
    return mean_of(picture(camera({-5, 0, 0}, {}, "fieldOfView='4deg'") + air + things, options)).r;
  };
  const float of_image = mean(bulb(-2), 1);
  EXPECT_NEAR(mean(bulb(1) + floor_at(-0.5, mirror(white)), 2) - mean(bulb(1), 1), of_image,
              0.08 * of_image);
}

TEST(Subsurface, AThickSlabHasItsBaseColour) {
  const Rgb color{0.8F, 0.5F, 0.2F};
  const std::string wax =
      tag("Material", "",
          rgb("DiffuseColor", color) +
              tag("Surface", "",
                  "<Specular value='0'/><Subsurface/>" + rgb("SubsurfaceRadius", grey(0.05F))));
  EXPECT_TRUE(is_near(traced("<EnvironmentLight/>" + box({20, 20, 4}, {}, wax), {0, 0, 5}, {}),
                      color, 0.02));
}

}  // namespace
}  // namespace lancer::test
