#include <fmt/format.h>

#include "support/pictures.h"

namespace lancer::test {
namespace {

constexpr Vec3 unit{1, 1, 1};

/// An awkward place and angle, so that flush faces differ by rounding.
std::string askew(Text body) { return node(at({0.3, 0.7, 0.1}, turn({3, 1, 2}, 25)) + body); }

/// The pixels in which two scenes differ, over views from all sides and at grazing angles.
int64_t differing_all_round(Text a, Text b) {
  int64_t total = 0;
  for (const Vec3 eye : {Vec3{2.1, -2.7, 1.9}, Vec3{-2.3, 1.1, -2.9}, Vec3{0.1, 0.2, 4},
                         Vec3{0.3, -0.1, -4}, Vec3{3.7, 0.4, 0.503}}) {
    const std::string rig = camera(eye, {0.01, 0.02, 0.03}, "fieldOfView='30deg'") +
                            lamp({3, -4, 5}) + sun({2, 1, 3}, grey(0.5F)) + ambient(grey(0.2F)) +
                            sphere(30, {}, glass(1, black, white)) + rgb("BackgroundColor", blue);
    total +=
        differing(picture(askew(a + rig), sized(64, 64)), picture(askew(b + rig), sized(64, 64)));
  }
  return total;
}

Rgb diffuse_seen(Text body, Vec3 from, Vec3 to, Options options = {}) {
  options.shading = Shading::flat;
  return seen(body, from, to, options);
}

TEST(Solids, AFlushCutLeavesAnOpenTube) {
  const std::string outer = cylinder(0.6, 1, {0, 0, -0.5});
  const std::string proud = subtract(outer + cylinder(0.4, 3, {0, 0, -1.5}));
  EXPECT_EQ(distance_seen(proud, {0, 0, 5}, {}), 0);
  EXPECT_EQ(differing_all_round(subtract(outer + cylinder(0.4, 1, {0, 0, -0.5})), proud), 0);
  const std::string upside_down =
      tag("Cylinder", "radius='0.4'", at({0, 0, 0.5}, turn({1, 1, 0}, 180)));
  EXPECT_EQ(differing_all_round(subtract(outer + upside_down), proud), 0);
}

TEST(Solids, AFlushTubeStandingOnAFloorLetsLightIn) {
  const std::string tube =
      subtract(cylinder(0.6, 0.3, {0, 0, 0}) + cylinder(0.4, 0.1 + 0.2, {0, 0, 1e-10}));
  EXPECT_TRUE(
      is_near(seen(tube + floor_at(0, matte(white)) + sun({0, 0, -1}), {0.1, 0, 5}, {}), white));
}

TEST(Solids, TwoHalvedCubesMakeOne) {
  const std::string left = subtract(box(unit, {}, matte(green)) + box({0.5, 1, 1}, {0.25, 0, 0}));
  const std::string right = subtract(box(unit, {}, matte(red)) + box({0.5, 1, 1}, {-0.25, 0, 0}));
  const std::string halves =
      box({0.5, 1, 1}, {-0.25, 0, 0}, matte(green)) + box({0.5, 1, 1}, {0.25, 0, 0}, matte(red));
  EXPECT_EQ(differing_all_round(left + right, halves), 0);
  EXPECT_EQ(differing_all_round(unite(left + right), halves), 0);
  EXPECT_EQ(differing_all_round(intersect(unite(left + right) + sphere(9, {})), halves), 0);
}

TEST(Solids, GlassBoxesInAUnionAreOneBox) {
  const std::string tinted = glass(1.5, {0.1F, 0.5F, 0.9F}, grey(0.9F));
  const std::string backdrop = sphere(0.4, {0.2, 0, -1.2}, matte(red));
  const std::string whole = box(unit, {}, tinted) + backdrop;
  for (const double width : {0.7, 0.5}) {
    const Vec3 center{0.5 - width / 2, 0, 0};
    EXPECT_EQ(differing_all_round(unite(box({width, 1, 1}, center, tinted) + backdrop +
                                        box({width, 1, 1}, -center, tinted)),
                                  whole),
              0);
  }
}

TEST(Solids, APlaneThroughAnEdgeLeavesNoStrayPiece) {
  const std::string outside = tag("Plane", "", at({0.5, 0, 0.5}, turn({0, 1, 0}, 225)));
  EXPECT_EQ(differing_all_round(subtract(box(unit, {}) + outside), box(unit, {})), 0);
  EXPECT_EQ(differing_all_round(intersect(box(unit, {}) + outside), ""), 0);
}

TEST(Solids, LookTheSameFromInsideACutterOrTheSolid) {
  const std::string cave = subtract(box({4, 4, 4}, {}) + sphere(1, {}) + box({9, 9, 9}, {6, 0, 0}));
  EXPECT_NEAR(distance_seen(cave, {}, {0, 0, 1}), 1, 1e-6);
  EXPECT_NEAR(distance_seen(cave, {5, 0, 0}, {}), 3.5, 1e-6);
  EXPECT_NEAR(distance_seen(cave, {0, 0, 1.25}, {}), 0.25, 1e-6);
  EXPECT_NEAR(distance_seen(cave, {0, 0, 1.25}, {0, 0, 9}), 0.75, 1e-6);
  EXPECT_NEAR(distance_seen(unite(sphere(1, {}) + sphere(1, {1, 0, 0})), {-0.5, 0, 0}, {}), 2.5,
              1e-6)
      << "no inner faces";
}

TEST(Solids, ManyCopiesOfACutterAreLikeOne) {
  const std::string cutter = cylinder(0.3, 1, {0, 0, -0.5});
  std::string copies;
  for (int i = 0; i < 300; ++i) copies += cutter;
  EXPECT_EQ(differing_all_round(subtract(box(unit, {}) + copies), subtract(box(unit, {}) + cutter)),
            0);
}

TEST(Solids, NoneOfFiveThousandSlotsIsDropped) {
  std::string slots;
  std::string touching;
  for (int i = 0; i < 5000; ++i) {
    slots += box({0.5, 2, 2}, {i + 0.5, 0, 0});
    touching += box({1, 2, 2}, {i + 0.5, 0, 0});
  }
  const std::string bar = box({5001, 1, 1}, {2500.5, 0, 0});
  EXPECT_NEAR(distance_seen(subtract(bar + touching), {-1, 0, 0}, {}), 5001, 1e-3);
  // A shadow ray along the comb is in glass for 2,501 units.
  const std::string comb = subtract(glass(1, grey(4e-4F)) + bar + slots);
  const std::string wall = box(unit, {-2, 0, 0}, matte(white));
  EXPECT_NEAR(seen(comb + wall + sun({-1, 0, 0}), {-1, 0, 0}, {-2, 0, 0}).r, std::exp(-4e-4 * 2501),
              2e-4);
}

TEST(Solids, NothingLeftIsNothing) {
  const std::string cube = box(unit, {});
  for (const std::string& nothing :
       {subtract(cube + cube), subtract(sphere(0.5, {}) + sphere(0.5, {})),
        subtract("<Torus/><Torus/>"), subtract(cube_mesh() + cube), unite(""), intersect(""),
        subtract(""), subtract(sphere(0, {}) + cube), intersect(cube + box({1, 0, 1}, {})),
        intersect(cube + box(unit, {1, 0, 0})), unite(cylinder(1, 0, {}))}) {
    EXPECT_EQ(differing_all_round(nothing, ""), 0) << nothing;
  }
  EXPECT_EQ(differing_all_round(subtract(cube + sphere(0, {}) + unite("")), cube), 0);
}

TEST(Solids, ADeliberateThinWallStays) {
  for (const double wall : {1e-3, 1e-5}) {
    const std::string body = box({20, 20, 20}, {});
    EXPECT_NEAR(distance_seen(subtract(body + box({5, 5, 20}, {0, 0, -wall})), {0, 0, 11}, {}), 1,
                1e-6);
    EXPECT_NEAR(distance_seen(subtract(body + box({1e6, 1e6, 1e6}, {0, 0, 10 - wall - 5e5})),
                              {0, 0, 11}, {}),
                1, 1e-6);
  }
}

TEST(Solids, ARayInThePlaneOfFlushFacesFindsNoCrack) {
  const std::string slab =
      subtract(box({4, 4, 1}, {}) + box({0.3, 1, 2}, {0.1 + 0.2 - 0.15, 0, 0}) +
               box({0.3, 1, 2}, {0.45, 0, 0}));
  EXPECT_EQ(distance_seen(slab, {0.3, 0, 5}, {0.3, 0, 0}), 0);
  EXPECT_NEAR(distance_seen(unite(box({0.3, 1, 1}, {0.15, 0, 0}) + box({0.3, 1, 1}, {0.45, 0, 0})),
                            {0.3, 0, 5}, {0.3, 0, 0}),
              4.5, 1e-6);
}

TEST(Solids, ACutFaceTakesItsCuttersMaterialElseThatOfWhatWasCut) {
  const auto cut_face = [](Text body, double x = 0) {
    return diffuse_seen(body, {x, 0, 5}, {x, 0, 0});
  };
  const std::string plain = box({9, 9, 1}, {0, 0, 0.5});
  EXPECT_EQ(cut_face(subtract(box(unit, {}, matte(red)) + plain)), red);
  EXPECT_EQ(cut_face(subtract(matte(green) + box(unit, {}, matte(red)) + plain)), red);
  EXPECT_EQ(cut_face(subtract(matte(green) + box(unit, {}) + plain)), green);
  EXPECT_EQ(cut_face(subtract(box(unit, {}, matte(red)) + node(matte(blue) + plain))), blue);
  const std::string pair =
      subtract(unite(box(unit, {}, matte(red)) + box(unit, {2, 0, 0}, matte(green))) + plain);
  EXPECT_EQ(cut_face(pair), red);
  EXPECT_EQ(cut_face(pair, 2), green);
  const std::string spared = subtract(box({9, 9, 1}, {0, 0, 0.5}, matte(blue)) + sphere(0.2, {}));
  EXPECT_EQ(cut_face(subtract(box(unit, {}, matte(red)) + spared)), blue);
}

TEST(Solids, ACutFaceIsTexturedAndFacesOut) {
  write_bytes_image("rows.png", 1, 2, 3, {255, 0, 0, 0, 0, 255});
  const std::string bitten =
      subtract(box({4, 4, 4}, {}, matte(white, "<Texture file='rows.png'/>") + "<BackMaterial/>") +
               sphere(1, {0, -2, 0})) +
      ambient();
  EXPECT_EQ(seen(bitten, {0.1, -5, -0.5}, {0.1, 0, -0.5}), red);
  EXPECT_EQ(seen(bitten, {0.1, -5, 0.5}, {0.1, 0, 0.5}), blue);
  EXPECT_TRUE(is_near(normal_seen(bitten, {0, -5, 0.6}, {0, 0, 0.6}), {0, -0.8, -0.6}));
}

TEST(Solids, ALensFocusesWhereTheLensmakerSays) {
  const double thickness = 0.1;
  const double focal_length = 1 / (0.5 * (2.0 / 5 - 0.5 * thickness / (1.5 * 25)));
  const double focus = thickness / 2 + focal_length * (1 - 0.5 * thickness / (1.5 * 5));
  const std::string lens =
      intersect(glass(1.5) + sphere(5, {0, 0, 4.95}) + sphere(5, {0, 0, -4.95}));
  EXPECT_NEAR(seen(lens + sphere(1e-4, {0, 0, -focus}, glow(white)), {0.05, 0, 3}, {0.05, 0, 0}).r,
              0.96 * 0.96, 1e-4);
}

TEST(Solids, TouchingOverlappingAndNestedGlassesHaveOneBoundary) {
  const double inner = fresnel_reference(0, 1.5, 1.33);
  const std::string above = box({9, 9, 2}, {0, 0, 1}, glass(1.5));
  const std::string target = sphere(0.1, {0, 0, -0.5}, glow(white));
  const double expected = 0.96 * (1 - inner) / (1 - 0.04 * inner);
  for (const std::string& pair :
       {above + box({2, 2, 1}, {0, 0, -0.5}, glass(1.33)),
        above + box({2, 2, 1}, {0, 0, -0.49}, glass(1.33)),
        above + cube_mesh(at({0, 0, -0.5}) + glass(1.33)),
        unite(above + box({2, 2, 1}, {0, 0, -0.5}, glass(1.33))),
        box({9, 9, 9}, {0, 0, -2}, glass(1.5)) + sphere(0.4, {0, 0, -0.5}, glass(1.33))}) {
    EXPECT_NEAR(seen(pair + target, {0, 0, 5}, {}).r, expected, 2e-5) << pair;
  }
  const std::string bubble =
      box({9, 9, 9}, {0, 0, -2}, glass(1.5, grey(0.1F))) + sphere(0.5, {0, 0, -0.5}, glass(1));
  const double pass = std::exp(-0.25);
  EXPECT_NEAR(seen(bubble + target, {0, 0, 5}, {}).r,
              0.96 * 0.96 * pass / (1 - square(0.04 * pass)), 2e-5);
}

std::string chain(int length, const std::function<std::pair<std::string, std::string>(int)>& around,
                  Text core) {
  std::string before;
  std::string after;
  for (int i = 0; i < length; ++i) before += around(i).first;
  for (int i = length - 1; i >= 0; --i) after += around(i).second;
  return before + core + after;
}

TEST(Solids, LongChainsOfEveryShapeAreRight) {
  constexpr int length = 10'000;
  const auto notch = [](int i) { return sphere(0.4, {i + 0.5, 0, 0.5}); };
  const std::string bar = box({length, 1, 1}, {length / 2.0, 0, 0});
  const std::string leftwards = chain(
      length, [&](int i) { return std::pair{"<Difference>", notch(i) + "</Difference>"}; }, bar);
  EXPECT_NEAR(distance_seen(leftwards, {7777.5, 0, 2}, {7777.5, 0, 0}), 1.9, 1e-5);

  const auto cut_or_add = [&](int i) {
    const std::string name = i % 2 == 0 ? "Union" : "Difference";
    return std::pair{"<" + name + ">", notch(i) + "</" + name + ">"};
  };
  const std::string alternating = subtract(chain(length, cut_or_add, bar) + notch(-1));
  EXPECT_NEAR(distance_seen(alternating, {7777.5, 0, 2}, {7777.5, 0, 0}), 1.9, 1e-5);
  EXPECT_NEAR(distance_seen(alternating, {7778.5, 0, 2}, {7778.5, 0, 0}), 1.1, 1e-5);

  // Shells, solid between the radii 10000 and 9999, 9998 and 9997, and so on.
  const std::string onion = chain(
      length,
      [](int i) { return std::pair{"<Difference>" + sphere(length - i, {}), "</Difference>"}; },
      "");
  EXPECT_NEAR(distance_seen(onion, {0, 0, 2.25}, {0, 0, 9}), 0.75, 1e-5);
  EXPECT_NEAR(distance_seen(subtract(onion + floor_at(4.5)), {0, 0, -2e4}, {}), 2e4 + 5, 1e-2);
}

TEST(Section, CapsEachPartInItsColourAndCutsOpenSurfaces) {
  const Options cut{.section = compile::Section{{0, 0, 2}, 0.5}};
  const std::string parts =
      box({4, 4, 2}, {}, matte(red)) + sphere(0.5, {}, matte(green)) +
      cube_mesh(at({5, 0, 0}) + matte(blue)) +
      subtract(cylinder(1, 2, {9, 0, -1}, matte(white)) + cylinder(0.5, 2, {9, 0, -1})) +
      floor_at(3) + floor_at(-3);
  for (const auto& [x, color] :
       {std::pair{1.5, red}, std::pair{0.0, green}, std::pair{5.0, blue}, std::pair{9.7, white}}) {
    EXPECT_EQ(diffuse_seen(parts, {x, 0, 5}, {x, 0, 0}, cut), color);
    EXPECT_NEAR(distance_seen(parts, {x, 0, 5}, {x, 0, 0}, cut), 4.75, 1e-5);
    EXPECT_TRUE(is_near(seen(parts + sun({0, 0, -1}), {x, 0, 5}, {x, 0, 0}, cut), color))
        << "what is removed casts no shadow";
  }
  EXPECT_NEAR(distance_seen(parts, {9, 0, 5}, {9, 0, 0}, cut), 8, 1e-5);
  EXPECT_EQ(distance_seen(parts, {20, 0, 0}, {20, 0, 1}, cut), 0);
}

TEST(Section, IsTheSameAsSubtractingAHalfSpace) {
  const std::string parts =
      sphere(1, {}, glass(1.5, grey(0.4F))) + tag("Torus", "radius='1.5'", matte(red));
  const std::string rig = lamp({3, -4, 5}) + camera({3, -4, 3}, {}) + rgb("BackgroundColor", blue);
  Options cut = sized(80, 60);
  cut.section = compile::Section{{1, 0, 0}, {}};
  EXPECT_EQ(
      differing(
          picture(parts + rig, cut),
          picture(subtract(node(parts) + tag("Plane", "", at({}, turn({0, 1, 0}, -90)))) + rig,
                  sized(80, 60))),
      0);
}

}  // namespace
}  // namespace lancer::test
