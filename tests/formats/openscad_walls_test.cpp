#include <fmt/format.h>

#include "support/designs.h"

namespace lancer::test {
namespace {

using Maker = std::string (*)(double radius, double height);

/// The ways to draw a cylinder. All but the first give facets.
constexpr std::array<Maker, 4> cylinders{
    [](double r, double h) { return cylinder(r, h); },
    [](double r, double h) { return block("rotate_extrude()", rectangle(r, h)); },
    [](double r, double h) { return block("hull()", cylinder(r, h)); },
    [](double r, double h) { return extruded(h, block("hull()", circle(r))); }};

/// The share of a view of the side at x = 100 in which the first hit is not on that side.
double holed(Text text) {
  const Image depths =
      Design::of_csg(text).picture({300, 40, 50}, {100, 0, 20}, 6, 48, Shading::depth);
  return static_cast<double>(count_pixels(depths, [](Rgb d) { return d.r == 0 || d.r > 230; })) /
         static_cast<double>(depths.size().area());
}

TEST(OpenscadWalls, AThinTubeIsWholeHoweverItsSidesAreDrawn) {
  // The facets of this radius sag by 0.034.
  for (const double wall : {0.05, 0.01}) {
    for (size_t outer = 0; outer < cylinders.size(); ++outer) {
      for (size_t inner = 0; inner < cylinders.size(); ++inner) {
        const std::string cutter = moved({0, 0, -1}, cylinders[inner](100 - wall, 70));
        EXPECT_EQ(holed(block("difference()", cylinders[outer](100, 60) + cutter)), 0)
            << wall << " between " << outer << " and " << inner;
      }
    }
  }
}

TEST(OpenscadWalls, AThinShellIsWhole) {
  const auto faceted = [](double radius) { return block("hull()", ball(radius)); };
  for (const std::string& sides :
       {ball(100) + faceted(99.98), faceted(100) + ball(99.98), faceted(100) + faceted(99.98)})
    EXPECT_EQ(holed(block("difference()", sides)), 0) << sides;
}

TEST(OpenscadWalls, FacetsNeedNotLineUpIfTheWallIsThickerThanTheirSag) {
  const auto arc = [](double angle, double radius, double height) {
    return block(fmt::format("rotate_extrude(angle = {}, start = {})", angle, -angle / 2),
                 rectangle(radius, height));
  };
  EXPECT_EQ(holed(block("difference()", arc(100, 100, 60) + arc(110, 99.94, 70))), 0);
}

TEST(OpenscadWalls, AThinMeshOrAFlattenedBallSurvivesACut) {
  const std::string far_cut = moved({-110, 0, 0}, cube({20, 20, 20}));
  const std::string tube = block("rotate_extrude()", moved({99.98, 0, 0}, rectangle(0.02, 60)));
  EXPECT_EQ(holed(block("difference()", tube + far_cut)), 0);
  const std::string lens =
      block("multmatrix([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0.0004, 0]])", ball(100));
  const Design flat = Design::of_csg(
      block("difference()", lens + moved({0, 0, 1}, tube) + far_cut + moved({150, 0, -1}, tube)));
  EXPECT_NEAR(flat.height_at(0, 60), 0.04 * 0.8, 1e-4);
}

TEST(OpenscadWalls, FlatWallsAndSlotsSurviveBesideLargeArcs) {
  const std::string ring = block("difference()", circle(100) + circle(99.98));
  const std::string askew =
      block("multmatrix([[0.8, -0.6, 0, 0], [0.6, 0.8, 0, 0], [0, 0, 1, 0]])", circle(80));
  const std::string weave = block("difference()", circle(80) + askew);
  const std::string slotted =
      block("difference()", rectangle(10, 10) + moved({5, -1, 0}, rectangle(0.02, 12)));
  for (const std::string& beside : {std::string(), weave}) {
    const std::string text = extruded(60, block("offset(delta = 0)", ring + beside + slotted));
    EXPECT_EQ(holed(text), 0);
    const Design design = Design::of_csg(text);
    EXPECT_EQ(design.height_at(5.01, 5), 100);
    EXPECT_NEAR(design.distance({-20, -20, 9}, {-30, -33, 9}), 71.8, 0.1);
  }
}

}  // namespace
}  // namespace lancer::test
