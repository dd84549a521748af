#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string glowing(Text texture) {
  return tag("Material", "", tag("EmissiveColor", "red='1' green='1' blue='1'", texture));
}
Rgb from_above(Text body, double x, double y) { return seen(body, {x, y, 9}, {x, y, 0}); }

TEST(Patterns, AreLaidInTheSpaceThatTheyName) {
  const auto block = [](Text space) {
    return box({4, 4, 1}, {1, 0, 0}, glowing("<Texture type='checker' space='" + space + "'/>"));
  };
  EXPECT_TRUE(is_near(from_above(block("object"), 1.5, 0.5), black));
  EXPECT_TRUE(is_near(from_above(block("world"), 1.5, 0.5), white));
  // The face that a cutter leaves is of the same block as the rest.
  const std::string cut = subtract(at({1, 0, 0}) + glowing("<Texture type='checker'/>") +
                                   box({4, 4, 3}, {}) + box({9, 9, 2}, {1, 0, 1.5}));
  EXPECT_TRUE(is_near(from_above(cut, 1.5, 0.5), black));
  EXPECT_TRUE(is_near(from_above(cut, 2.5, 0.5), white));
}

TEST(Patterns, RampsMixesAndProductsTakeTheirInputs) {
  const std::string ramp =
      "<Texture type='ramp' space='world'><Stop position='0' red='1'/><Stop position='2' "
      "blue='1'/></Texture>";
  const auto color = [](Text texture) {
    return from_above(floor_at(0, glowing(texture)), 0.5, 0.5);
  };
  EXPECT_TRUE(is_near(color(ramp), {0.75F, 0, 0.25F}));
  const std::string of_ramp = "red='1' green='1' blue='1'>" + ramp;
  EXPECT_TRUE(is_near(color("<Texture type='mix'><First green='1'/><Second " + of_ramp +
                            "</Second><Amount value='0.6'>" + ramp + "</Amount></Texture>"),
                      {0.15F, 0.8F, 0.05F}));
  EXPECT_TRUE(is_near(color("<Texture type='product'><First " + of_ramp + "</First><Second " +
                            of_ramp + "</Second></Texture>"),
                      {0.5625F, 0, 0.0625F}));
}

/// Of Poisson's points, the nearest is 0.554 away on average; one in each cube is a little nearer.
TEST(Patterns, NoiseIsCentredAndCellsAreAUnitApart) {
  const auto sheet = [](Text type) {
    return picture(camera({0, 0, 9}, {}, "orthographicHeight='97'") +
                       floor_at(0.3, glowing("<Texture type='" + type + "'/>")),
                   sized(64, 64));
  };
  const Image noise = sheet("noise");
  EXPECT_NEAR(mean_of(noise).r, 0.5, 0.015);
  EXPECT_GT(count_pixels(noise, [](Rgb color) { return color.r > 0.7F; }), 100);
  EXPECT_NEAR(mean_of(sheet("cells")).r, 0.52, 0.035);
}

TEST(Patterns, AnImageInSpaceCoversEachFace) {
  write_bytes_image("halves.png", 1, 2, 3, {255, 0, 0, 0, 0, 255});
  const std::string cube =
      box(splat(4), {}, glowing("<Texture file='halves.png' space='world' filter='nearest'/>"));
  for (const Vec3 side : {Vec3{9, 0.3, 0}, Vec3{0.3, -9, 0}}) {
    const auto at_height = [&](double z) {
      return seen(cube, side + Vec3{0, 0, z}, {0.3, 0.3, z});
    };
    EXPECT_TRUE(is_near(at_height(0.75), red));
    EXPECT_TRUE(is_near(at_height(0.25), blue));
  }
}

TEST(Patterns, ABumpFollowsTheSlopeOfAnImageInAMix) {
  write_bytes_image("slope.png", 2, 1, 1, {0, 255});
  const std::string slope =
      "<BumpMap type='mix' height='0.25'><Amount value='1'>"
      "<Texture file='slope.png' filter='linear' srgb='false' wrapU='clamp'/></Amount></BumpMap>";
  EXPECT_TRUE(is_near(from_above(floor_at(0, matte(white, slope)) + sun({-0.6, 0, -0.8}), 0.5, 0),
                      grey(dot(normalize({-0.25, 0, 1}), {0.6, 0, 0.8})), 1e-3));
}

TEST(Patterns, ABumpFollowsTheSlope) {
  const std::string slope =
      "<BumpMap type='ramp' space='world' height='1' heightUnit='world'><Stop position='-1'/>"
      "<Stop position='1' red='1' green='1' blue='1'/></BumpMap>";
  EXPECT_TRUE(is_near(from_above(floor_at(0, matte(white, slope)) + sun({-0.6, 0, -0.8}), 0, 0),
                      grey(dot(normalize({-0.5, 0, 1}), {0.6, 0, 0.8})), 1e-3));
}

/// One texel in four is white and opaque.
std::string dots() {
  std::vector<unsigned char> bytes;
  for (int i = 0; i < 64 * 64; ++i)
    bytes.insert(bytes.end(), 4, i % 2 == 0 && i / 64 % 2 == 0 ? 255 : 0);
  write_bytes_image("dots.png", 64, 64, 4, bytes);
  return "file='dots.png' scale='0.5' ";
}

TEST(MipMaps, AverageWhatAPixelCoversUnlessTheLabsFilterIsAsked) {
  const std::string view = camera({0, -9, 2}, {}, "fieldOfView='8deg'");
  const auto is_mean = [](Rgb color) { return std::abs(color.r - 0.25) < 0.01; };
  const auto with = [&](Text things) {
    return count_pixels(picture(view + things, sized(16, 16)), is_mean);
  };
  EXPECT_EQ(with(floor_at(0, glowing("<Texture " + dots() + "filter='mipmap'/>"))), 256);
  EXPECT_EQ(with(floor_at(0, glowing("<Texture " + dots() + "/>"))), 0);
  // The mean alpha is under the cutoff, but a quarter of the surface is still there.
  EXPECT_EQ(with(floor_at(0, tag("Material", "",
                                 rgb("EmissiveColor", white) + "<AlphaMap " + dots() +
                                     "filter='mipmap' cutoff='0.5'/>"))),
            256);
}

TEST(RoundedEdges, TurnTheNormalHalfwayAtAnEdge) {
  const std::string rounded = tag("Material", "edgeRadius='0.2'", rgb("DiffuseColor", white));
  const std::string step =
      unite(rounded + box({2, 2, 2}, {}) + box({2, 2, 2}, {-2, 0, 1})) + sun({0, 0, -1});
  const auto expected = [](double to_edge) {
    return grey(1 / std::hypot(1, std::max(0.0, 1 - to_edge / 0.2)));
  };
  for (const double to_edge : {0.02, 0.1, 0.3}) {
    for (const double x : {1 - to_edge, to_edge - 1}) {
      EXPECT_TRUE(is_near(from_above(step, x, 0), expected(to_edge), 1e-3)) << x;
      Options direct = unbiased(4);
      direct.depth = 1;
      EXPECT_TRUE(is_near(traced(step, {x, 0, 3}, {x, 0, 0}, direct), expected(to_edge), 0.01))
          << x;
    }
  }
}

TEST(Mixes, GiveEachPartItsShare) {
  const std::string body =
      sun({0, 0, -1}) +
      floor_at(0, tag("Material", "", tag("Mix", "amount='0.3'", matte(red) + matte(blue))));
  EXPECT_TRUE(is_near(from_above(body, 0, 0), {0.7F, 0, 0.3F}));
  EXPECT_TRUE(is_near(traced(body, {0, 0, 3}, {}), {0.7F, 0, 0.3F}, 0.015));
}

/// A ball hides the square of the sine of its angular radius.
TEST(ClassicModels, AnEnvironmentCastsSoftShadows) {
  write_bytes_image("white-sky.png", 2, 1, 3, std::vector<unsigned char>(6, 255));
  for (const char* sky : {"<EnvironmentLight/>", "<EnvironmentLight file='white-sky.png'/>"}) {
    const std::string body = sky + floor_at(0, matte(white)) + sphere(1, {0, 0, 2});
    EXPECT_TRUE(is_near(seen(body, {5, 0, 1}, {}), grey(0.75F), 0.02)) << sky;
  }
}

TEST(ClassicModels, AStackOfTenPanesIsNotBlack) {
  std::string body = floor_at(0, glow(white));
  for (int i = 0; i < 10; ++i)
    body += box({9, 9, 0.1}, {0, 0, 1 + 0.2 * i},
                surface(white, 0, 0, rgb("TransparentColor", white), "refraction_index='1.5'"));
  // Between the light that is never mirrored and all of it, by Stokes's formula for a pile of
  // plates.
  const float passed = from_above(body, 0, 0).r;
  EXPECT_GT(passed, std::pow(0.96, 20));
  EXPECT_LT(passed, 0.96 / (1 + 19 * 0.04));
}

}  // namespace
}  // namespace lancer::test
