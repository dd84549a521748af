#include <fmt/format.h>

#include "support/designs.h"

namespace lancer::test {
namespace {

/// The sag of a circle of radius 1 with 120 sides.
const double fine_sag = 1 - std::cos(pi / 120);

/// From the z axis to the surface, at an angle and a height, as seen from outside.
double radius_at(const Design& design, double angle, double z) {
  const Vec3 out{std::cos(radians(angle)), std::sin(radians(angle)), 0};
  return 50 - design.distance(50 * out + Vec3{0, 0, z}, {0, 0, z});
}

int64_t covered(const Design& design, Vec3 from, Vec3 to) {
  return count_pixels(design.picture(from, to, 30, 400, Shading::depth),
                      [](Rgb depth) { return depth.r > 0; });
}

TEST(OpenscadShapes, CurvesAreExactUnlessTheyAreMeantAsPolygons) {
  const auto apothem = [](int sides) { return 10 * std::cos(pi / sides); };
  EXPECT_NEAR(radius_at(Design::of_csg(cylinder(10, 2)), 6, 1), 10, 1e-5);
  EXPECT_NEAR(radius_at(Design::of_csg(cylinder(10, 2, 13)), 180, 1), 10, 1e-5);
  EXPECT_NEAR(radius_at(Design::of_csg(extruded(2, circle(10))), 1.5, 1), 10, 1e-5);
  EXPECT_NEAR(radius_at(Design::of_csg(cylinder(10, 2, 6)), 30, 1), apothem(6), 1e-5);
  EXPECT_NEAR(radius_at(Design::of_csg(cylinder(10, 2, 12)), 15, 1), apothem(12), 1e-5);
  EXPECT_NEAR(radius_at(Design::of_csg(cylinder(10, 2), {.facets = true}), 6, 1), apothem(30),
              1e-5);
  EXPECT_TRUE(is_near(Design::of_csg(cylinder(10, 2, 6)).normal({4, 50, 1}, {4, 0, 1}), {0, 1, 0}));
  EXPECT_NEAR(Design::of_csg(ball(10), {.facets = true}).height_at(0, 0), apothem(30), 1e-4);
}

TEST(OpenscadShapes, ACutThroughAHexagonsEdgesLeavesNoStrayPiece) {
  const Design half = Design::of_csg(
      block("difference()", cylinder(10, 5, 6) + moved({-10, 0, 0}, cube({20, 10, 5}))));
  const Design trapezium = Design::of_csg(
      extruded(5, "polygon(points = [[-10, 0], [-5, -8.66025], [5, -8.66025], [10, 0]]);"));
  for (const Vec3 eye : {Vec3{30, 40, 20}, Vec3{50, 0.01, 2}, Vec3{0.1, 0, 50}}) {
    EXPECT_GE(same_depth(half.picture(eye, {}, 30, 200, Shading::depth),
                         trapezium.picture(eye, {}, 30, 200, Shading::depth), 1e-3),
              0.9995);
  }
}

TEST(OpenscadShapes, AHullOfSpheresIsRoundWithFlatFacesFlat) {
  std::string corners;
  for (const double x : {-10, 10}) {
    for (const double y : {-10, 10}) corners += moved({x, y, 0}, ball(5));
  }
  const std::string sum =
      block("minkowski()", moved({-10, -10, -3}, cube({20, 20, 3})) + ball(2) + ball(3));
  for (const std::string& text : {block("hull()", corners), sum}) {
    const Design design = Design::of_csg(text);
    EXPECT_NEAR(design.height_at(9, -7), 5, 1e-4);
    EXPECT_TRUE(is_near(design.normal({9, -7, 50}, {9, -7, 0}), {0, 0, 1}, 1e-3));
    const double z = std::sqrt(25 - 2.3 * 2.3 - 1.9 * 1.9);
    EXPECT_NEAR(design.height_at(12.3, 11.9), z, 3 * 5 * fine_sag);
    EXPECT_TRUE(
        is_near(design.normal({12.3, 11.9, 50}, {12.3, 11.9, 0}), Vec3{2.3, 1.9, z} / 5, 5e-3));
  }
}

TEST(OpenscadShapes, HullsSumsAndResizingSeeWhatACutLeaves) {
  const std::string notched =
      block("difference()", cube({10, 10, 10}) + moved({0, 0, 4}, cube({5, 10, 6})));
  EXPECT_NEAR(Design::of_csg(block("hull()", notched)).height_at(2.5, 5), 7, 1e-4);
  const Design sum = Design::of_csg(block("minkowski()", notched + cube({1, 1, 1})));
  EXPECT_NEAR(sum.height_at(4.9, 5), 5, 1e-4);
  EXPECT_NEAR(sum.height_at(5.1, 5), 11, 1e-4);
  const std::string low = block("intersection()", cube({10, 10, 10}) + cube({20, 5, 2}));
  const Design resized = Design::of_csg(block("resize(newsize = [30,0,0], auto = [0,0,1])", low));
  EXPECT_NEAR(resized.height_at(29, 4), 6, 1e-4);
  EXPECT_EQ(resized.height_at(29, 6), miss);
}

TEST(OpenscadShapes, RevolutionsTurnFromEitherSideOfTheAxis) {
  const auto turned = [](double angle, double x) {
    return Design::of_csg(
        block(fmt::format("rotate_extrude(angle = {})", angle), moved({x, 0, 0}, circle(2))));
  };
  EXPECT_NEAR(turned(360, 10).height_at(6.6, 8.8), std::sqrt(3), 1e-5);
  EXPECT_NEAR(turned(90, 10).height_at(6, 8), 2, 2 * 2 * fine_sag);
  EXPECT_EQ(turned(90, 10).height_at(6, -8), miss);
  EXPECT_NEAR(turned(-90, 10).height_at(6, -8), 2, 2 * 2 * fine_sag);
  EXPECT_NEAR(turned(90, -10).height_at(-6, -8), 2, 2 * 2 * fine_sag);
  const Design cone =
      Design::of_csg(block("rotate_extrude()", "polygon(points = [[0, 0], [10, 0], [0, 10]]);"));
  EXPECT_TRUE(is_near(cone.normal({0.6, 0.8, 50}, {0.6, 0.8, 0}), normalize({0.6, 0.8, 1}), 0.02));
}

TEST(OpenscadShapes, ExtrusionsTwistClockwiseScaleAndLean) {
  const std::string bar = "square(size = [20, 2], center = true);";
  const Design twisted = Design::of_csg(block("linear_extrude(height = 10, twist = 90)", bar));
  EXPECT_NEAR(radius_at(twisted, -40, 40.0 / 9), 10, 0.02);
  const Design tapered =
      Design::of_csg(block("linear_extrude(height = 10, scale = [0.5, 3])", bar));
  EXPECT_NEAR(radius_at(tapered, 0, 5), 7.5, 1e-4);
  EXPECT_NEAR(radius_at(tapered, 90, 5), 2, 1e-4);
  const Design leaning =
      Design::of_csg(block("linear_extrude(height = 10, v = [0.6, 0, 0.8])", bar));
  EXPECT_NEAR(radius_at(leaning, 0, 4), 13, 1e-4);
}

TEST(OpenscadShapes, TheArgumentsOfNewerVersionsCount) {
  const auto faceted = [](Text text) { return Design::of_csg(text, {.facets = true}); };
  // A sag of 0.1 at a radius of 10 takes 23 sides.
  EXPECT_NEAR(radius_at(faceted("cylinder($fn = 0, $fe = 0.1, h = 2, r1 = 10, r2 = 10);"), 180, 1),
              10 * std::cos(pi / 23), 1e-4);
  const Design quarter =
      Design::of_csg(block("rotate_extrude(angle = -90, start = 180)", rectangle(10, 2)));
  EXPECT_NEAR(quarter.height_at(-3, 3), 2, 1e-4);
  EXPECT_EQ(quarter.height_at(-3, -3), miss);

  const auto corners = [&](Text arguments) {
    const Design design = faceted(block(
        "linear_extrude(height = 5, twist = 20, slices = 1" + arguments + ")", rectangle(6, 2)));
    return (design.description().meshes[{0}].triangles.size() + 4) / 4;
  };
  EXPECT_EQ(corners(", segments = 0"), 4);
  EXPECT_EQ(corners(", segments = 7"), 6);
  EXPECT_EQ(corners(", $fn = 16"), 16);
  EXPECT_EQ(corners(", $fn = 0, $fa = 12, $fs = 1.5"), 12);
  EXPECT_EQ(corners(", $fn = 0, $fa = 45, $fs = 0.1"), 8);
}

TEST(OpenscadShapes, OffsetsHaveThreeKindsOfCorner) {
  const auto corner = [](Text arguments) {
    const std::string square = "square(size = [10, 10], center = true);";
    return radius_at(Design::of_csg(extruded(2, block("offset(" + arguments + ")", square))), 45,
                     1);
  };
  constexpr double root_two = std::numbers::sqrt2;
  EXPECT_NEAR(corner("r = 2"), 5 * root_two + 2, 2 * fine_sag);
  EXPECT_NEAR(corner("delta = 2"), 7 * root_two, 1e-4);
  EXPECT_NEAR(corner("delta = 2, chamfer = true"), 5 * root_two + 2, 1e-4);
  EXPECT_NEAR(corner("r = -2"), 3 * root_two, 1e-4);
  const std::string cracked = rectangle(20.6172, 10) + moved({20.6173, 0, 0}, rectangle(10, 10));
  EXPECT_NEAR(Design::of_csg(extruded(2, block("offset(r = -2)", cracked))).height_at(20.6, 5), 2,
              1e-4);
}

TEST(OpenscadShapes, PolygonsFillWhatIsInsideAnOddNumberOfTimes) {
  const std::string star =
      "polygon(points = [[10, 0], [-8.1, 5.9], [3.1, -9.5], [3.1, 9.5], [-8.1, -5.9]]);";
  const Design design = Design::of_csg(extruded(1, star));
  EXPECT_EQ(design.height_at(0, 0), miss);
  EXPECT_NEAR(design.height_at(7, 0), 1, 1e-4);
  const std::string frame =
      "polygon(points = [[0, 0], [9, 0], [0, 9], [1, 1], [4, 1], [1, 4]], paths = [[0, 1, 2], [3, "
      "4, 5]]);";
  EXPECT_EQ(Design::of_csg(extruded(1, frame)).height_at(2, 2), miss);
  EXPECT_NEAR(Design::of_csg(extruded(1, block("fill()", frame))).height_at(2, 2), 1, 1e-4);
}

TEST(OpenscadShapes, PolyhedraMayBeConcaveMiswoundOrOpen) {
  const auto ell = [](Text top, Text last_wall) {
    return "polyhedron(points = [[9,0,0], [9,3,0], [3,3,0], [3,9,0], [0,9,0], [0,0,0], [9,0,4], "
           "[9,3,4], [3,3,4], [3,9,4], [0,9,4], [0,0,4]], faces = [[0,1,2,3,4,5], " +
           top + ", [0,6,7,1], [1,7,8,2], [2,8,9,3], [3,9,10,4], [4,10,11,5]" + last_wall + "]);";
  };
  const std::string wall = ", [5,11,6,0]";
  for (const std::string& body :
       {ell("[11,10,9,8,7,6]", wall), ell("[6,7,8,9,10,11]", wall), ell("[11,10,9,8,7,6]", "")}) {
    const Design design =
        Design::of_csg(block("difference()", body + moved({1, 1, 1}, cube({1, 1, 9}))), {}, true);
    EXPECT_NEAR(design.height_at(1.5, 1.5), 1, 1e-4);
    EXPECT_NEAR(design.height_at(7, 1), 4, 1e-4);
    EXPECT_EQ(design.height_at(4, 4), miss);
  }
  const Design open = Design::of_csg(ell("[11,10,9,8,7,6]", "") + moved({20, 0, 0}, ball(1)));
  EXPECT_NEAR(open.distance({7, -1, 2}, {7, 0, 2}), 4, 1e-4);
}

TEST(OpenscadShapes, ProjectionsCutOrCastAShadow) {
  const std::string raised = moved({0, 0, 3}, ball(5));
  const auto radius = [](Text head, Text inside) {
    return radius_at(Design::of_csg(extruded(2, block(head, inside))), 20, 1);
  };
  EXPECT_NEAR(radius("projection(cut = true)", raised), 4, 3 * 5 * fine_sag);
  EXPECT_NEAR(radius("projection(cut = false)", raised), 5, 5 * fine_sag);
  EXPECT_NEAR(radius("projection(cut = true)", cylinder(3, 1)), 3, 3 * fine_sag);
  EXPECT_NEAR(radius("projection(cut = true)", moved({0, 0, -1}, cylinder(3, 1))), 3, 3 * fine_sag);
}

TEST(OpenscadShapes, FacetedAndExactCurvesThatMeetLeaveNoSliver) {
  const std::string marker = moved({0, 0, -50}, ball(1));
  const std::string turned = block("rotate_extrude()", rectangle(10, 5));
  const std::string hull = block("hull()", cylinder(10, 5));
  const std::string shrunk = extruded(5, block("offset(r = -1)", circle(11)));
  for (const std::string& faceted : {turned, hull, shrunk}) {
    const Design gone = Design::of_csg(marker + block("difference()", cylinder(10, 5) + faceted));
    EXPECT_EQ(covered(gone, {30, -35, 25}, {0, 0, 2}), 0);
  }
  const std::string grown = extruded(5, block("offset(r = 4)", circle(6)));
  const std::string much_shrunk = extruded(5, block("offset(r = -6)", circle(16)));
  for (const std::string& pair : {grown + cylinder(10, 5), cylinder(10, 5) + much_shrunk})
    EXPECT_EQ(
        covered(Design::of_csg(marker + block("difference()", pair)), {30, -35, 25}, {0, 0, 2}), 0);
  const std::string plate = moved({-20, -20, 0}, cube({40, 40, 5}));
  const Design plugged = Design::of_csg(
      block("color([1, 1, 1, 0.5])", block("difference()", plate + cylinder(10, 5)) + turned));
  const Vec3 out{std::cos(radians(1.5)), std::sin(radians(1.5)), 0};
  EXPECT_NEAR(plugged.distance({0, 0, 2}, out + Vec3{0, 0, 2}), 20 / out.x, 1e-4);

  const std::string askew =
      block("multmatrix([[0.8, -0.6, 0, 0], [0.6, 0.8, 0, 0], [0, 0, 1, 0]])", circle(10));
  const std::string crescents = block("difference()", circle(10) + askew);
  EXPECT_EQ(covered(Design::of_csg(marker + extruded(5, block("offset(r = 1)", crescents))),
                    {30, -35, 25}, {0, 0, 2}),
            0);
}

/// A mesh with (u, v) is never traced as a prism, which makes it the oracle for one that is.
TEST(OpenscadShapes, APrismLooksLikeItsTrianglesFromAnywhere) {
  const std::string outline =
      block("difference()", block("offset(r = 2)", rectangle(12, 8)) + circle(3) +
                                moved({7, 4, 0}, circle(2)) + moved({10, -5, 0}, rectangle(1, 9)));
  scene::Description prism =
      Design::of_csg(block("difference()", extruded(4, outline) + moved({3, 8, 4}, ball(3))))
          .description();
  scene::Description triangles = prism;
  scene::Mesh& mesh = triangles.meshes[Id<scene::Mesh>{0}];
  mesh.uvs.resize(mesh.positions.size());
  for (const Vec3 eye : {Vec3{20, -15, 12}, Vec3{7, 4.1, 30}, Vec3{4, 5, 1}, Vec3{-20, 4, 2}}) {
    for (const Shading shading : {Shading::depth, Shading::normals}) {
      Options options = sized(101, 101, shading);
      options.view.eye = eye;
      options.view.target = Vec3{7, 4.1, 2};
      EXPECT_EQ(differing(rendered(prism, options).image, rendered(triangles, options).image), 0);
    }
  }
}

}  // namespace
}  // namespace lancer::test
