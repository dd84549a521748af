#include "base/limits.h"
#include "support/designs.h"

namespace lancer::test {
namespace {

std::string csg_faults(Text text, const LoadOptions& options = {}) {
  return faults_of(write_text("a.csg", text), options);
}

std::string colored(Text color, Text inside) { return block("color([" + color + "])", inside); }

std::string repeated(Text text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST(OpenscadCsg, TheOuterColorWinsAndIsSrgb) {
  const std::string unit = cube({1, 1, 1});
  const Design design =
      Design::of_csg(colored("1, 0.5, 0, 1", colored("0, 0, 1, 1", unit)) +
                     moved({2, 0, 0}, colored("-1, -1, -1, 1", colored("0, 0, 1, 1", unit))) +
                     moved({4, 0, 0}, colored("0, 0, 1, 1", unit) + moved({2, 0, 0}, unit)));
  EXPECT_TRUE(is_near(design.color_at(0.5, 0.5), {1, 0.214041F, 0}));
  EXPECT_TRUE(is_near(design.color_at(2.5, 0.5), blue));
  const scene::Description& scene = design.description();
  EXPECT_TRUE(is_near(design.color_at(6.5, 0.5),
                      scene.materials[scene::Description::default_material].diffuse));
  EXPECT_EQ(scene.materials.size(), 3);
}

TEST(OpenscadCsg, AColorWithNoHueLeavesTheInnerOne) {
  for (const char* outer : {"-1, -1, -1, -1", "-1, -1, -1, 0.5"}) {
    const Design design = Design::of_csg(colored(outer, colored("0, 0, 1, 1", cube({1, 1, 1}))));
    EXPECT_TRUE(is_near(design.color_at(0.5, 0.5), blue)) << outer;
  }
}

TEST(OpenscadCsg, AlphaBlendsWithoutBendingOrInnerFaces) {
  const std::string pane = cube({4, 4, 2}) + moved({0, 0, 1}, cube({4, 4, 2}));
  const Design design = Design::of_csg(moved({0, 0, 5}, colored("0, 0, 0, 0.5", pane)) +
                                       colored("1, 1, 1, 1", moved({1, 1, 0}, cube({1, 1, 1}))));
  const Image slanted = design.picture({4, 1.5, 31}, {1.5, 1.5, 1}, 1e-3, 1, Shading::textures);
  const Design bare = Design::of_csg(colored("1, 1, 1, 1", moved({1, 1, 0}, cube({1, 1, 1}))));
  const Image direct = bare.picture({4, 1.5, 31}, {1.5, 1.5, 1}, 1e-3, 1, Shading::textures);
  EXPECT_NEAR(slanted.at(0, 0).rgb.r, direct.at(0, 0).rgb.r / 4, 1e-4);
  EXPECT_GT(direct.at(0, 0).rgb.r, 0.5);
}

TEST(OpenscadCsg, ModifiersActAsInAnExport) {
  const Design design = Design::of_csg("#" + cube({1, 1, 1}) + "%\t" + cube({1, 1, 2}) + "*" +
                                       cube({1, 1, 3}) + "%#" + cube({1, 1, 4}));
  EXPECT_NEAR(design.height_at(0.5, 0.5), 1, 1e-4);
  const Design root = Design::of_csg(cube({1, 1, 9}) + moved({0, 0, 5}, "!" + cube({1, 1, 2})));
  EXPECT_NEAR(root.height_at(0.5, 0.5), 2, 1e-4);
  const Design cut = Design::of_csg(block("difference()", "%" + cube({1, 1, 9}) + cube({1, 1, 2})));
  EXPECT_NEAR(cut.height_at(0.5, 0.5), 2, 1e-4);
}

TEST(OpenscadCsg, EmptyOperandsCountAsInOpenscad) {
  const std::string base = moved({0, 0, -1}, cube({1, 1, 1}));
  const std::string tall = cube({1, 1, 5});
  const auto height = [&](Text head, Text inside) {
    return Design::of_csg(base + block(head, inside), {}, true).height_at(0.5, 0.5);
  };
  for (const char* empty :
       {"group();", "cube(size = [0, 1, 1]);", "sphere(r = -1);", "cube(size = [inf, -nan, 1]);",
        "polyhedron(points = undef, faces = undef);", "hull() { cylinder(h = 0); }",
        "linear_extrude(height = 0) { square(size = 1); }",
        "multmatrix([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]) { sphere(r = 9); }"}) {
    SCOPED_TRACE(empty);
    EXPECT_NEAR(height("difference()", empty + tall), 0, 1e-4);
    EXPECT_NEAR(height("difference()", tall + empty), 5, 1e-4);
    EXPECT_NEAR(height("intersection()", tall + empty), 0, 1e-4);
    EXPECT_NEAR(height("minkowski()", empty + tall), 5, 1e-4);
  }
}

TEST(OpenscadCsg, TheFirstChildDecidesBetweenFlatAndSolid) {
  const std::string mixed = cube({1, 1, 1}) + rectangle(5, 5);
  EXPECT_TRUE(mentions(csg_faults(mixed), "a.csg:2:1: warning: a 2D object among 3D ones"));
  EXPECT_EQ(Design::of_csg(mixed, {}, true).height_at(3, 3), miss);
}

TEST(OpenscadCsg, AFlatDesignIsAThinPlateInItsColors) {
  const Design design = Design::of_csg(colored("1, 0, 0, 1", rectangle(50, 20)) +
                                       moved({0, 30, 7}, colored("0, 0, 1, 1", circle(5))));
  EXPECT_NEAR(design.height_at(0, 30), 0.55, 1e-3);
  EXPECT_TRUE(is_near(design.color_at(9, 9), red));
  EXPECT_TRUE(is_near(design.color_at(0, 30), blue));
}

TEST(OpenscadCsg, FacesThatMetBeforeRoundingStillMeet) {
  const auto sheet_left = [](double x, double offset) {
    const std::string body = moved({x, 0, 0}, "cube(size = [41.2345, 20, 20], center = true);");
    const std::string cutter = moved({x - offset, -5, -5}, cube({10, 10, 10}));
    return Design::of_csg(block("difference()", body + cutter)).distance({x - 30, 0, 0}, {x, 0, 0});
  };
  EXPECT_NEAR(sheet_left(0, 20.6172), 30 - 10.6172, 1e-4);
  const std::string small = moved({120.617, 0, 0}, cube({2, 2, 2}));
  const Design far = Design::of_csg(block(
      "difference()", small + moved({120, 0.5, 0.5}, moved({0.61725, 0, 0}, cube({1, 1, 1})))));
  EXPECT_NEAR(far.distance({110, 1, 1}, {120, 1, 1}), 11.61725, 1e-4);

  const std::string halves = "cube(size = [41.2345, 20, 20], center = true);" +
                             moved({20.6173, -10, -10}, cube({20, 20, 20}));
  const Design glass = Design::of_csg(colored("1, 1, 1, 0.5", halves));
  EXPECT_NEAR(glass.distance({0, 0, 0}, {1, 0, 0}), 40.6173, 1e-4);
}

TEST(OpenscadCsg, ADeliberateThinWallStays) {
  const std::string part =
      block("difference()", cube({20, 20, 20}) + moved({0.001, 5, 5}, cube({10, 10, 10})));
  EXPECT_NEAR(Design::of_csg(part).distance({-1, 10, 10}, {0, 10, 10}), 1, 1e-5);
  const Design far =
      Design::of_csg(colored("1, 1, 1, 0.5", cube({1, 1, 1}) + moved({900, 0, 0}, part)));
  EXPECT_NEAR(far.distance({899, 10, 10}, {900, 10, 10}), 1, 1e-5);
  const Design sheet =
      Design::of_csg(block("difference()", cube({300, 300, 0.001}) + cylinder(1, 1)));
  EXPECT_NEAR(sheet.height_at(50, 50), 0.001, 1e-4);
}

TEST(OpenscadCsg, ReadsWindowsTextAndComments) {
  const Design design =
      Design::of_csg("\xEF\xBB\xBF// one\r\ngroup() {\r\n\t/* two */ cube(size = 3);\r\n}\r\n");
  EXPECT_NEAR(design.height_at(1, 1), 3, 1e-4);
  const scene::Object& object = design.description().objects[scene::ObjectId{1}];
  EXPECT_EQ(object.name, "cube");
  EXPECT_EQ(object.source, 30);
}

TEST(OpenscadCsg, FaultsHaveAPlaceAndACause) {
  EXPECT_TRUE(mentions(csg_faults("group() {\n  cube(size = 1)\n}"), "a.csg:3:1: error: expected"));
  EXPECT_TRUE(
      mentions(csg_faults("group() {\n cube();"), "1:1: error: the file ends before this group"));
  EXPECT_TRUE(mentions(csg_faults("cube(size = [1, 2"), "cut short"));
  EXPECT_TRUE(mentions(csg_faults("translate([1, 0, 0]) cube();"), "must end in .scad"));
  EXPECT_TRUE(mentions(csg_faults("include </etc/passwd>"), "'include' is not a statement"));
  EXPECT_TRUE(mentions(csg_faults("sphere(r = \"big\");"), "'r' of sphere must be a number"));
  EXPECT_TRUE(mentions(csg_faults("sphere(r = 1e99);"), "must be at most 1e+15"));
  EXPECT_TRUE(mentions(csg_faults("multmatrix([1]) { cube(); }"), "rows of four numbers"));
  EXPECT_TRUE(mentions(csg_faults("text(text = \"a);"), "1:13: error: this string never ends"));
  EXPECT_TRUE(mentions(csg_faults("sphere($fn = 1e9);", {.facets = true}), "lower its $fn"));
  EXPECT_TRUE(mentions(csg_faults("cube(size = " + repeated("[", 1000)), "lists nest over"));
  EXPECT_TRUE(mentions(csg_faults("%cube();"), "a.csg is empty"));
  EXPECT_TRUE(mentions(csg_faults("import(file = \"gone.stl\");"), "cannot find 'gone.stl'"));
  EXPECT_TRUE(mentions(csg_faults("cube();", {.definitions = {"a=1"}}), "-D changes nothing"));
  EXPECT_TRUE(
      mentions(csg_faults("cube(); multmatrix([[nan,0,0,0],[0,1,0,0],[0,0,1,0]]) { cube(); }"),
               "1:9: warning: a matrix holds inf or nan"));
}

TEST(OpenscadCsg, EachCutShortFileLoadsOrIsRefused) {
  const std::string whole =
      colored("1, 0, 0, 1", block("hull()", extruded(1,
                                                     "polygon(points = [[0, 0], [1, 0], [0, "
                                                     "1e0]], paths = undef, name = \"a\");")));
  for (size_t size = 0; size + 1 < whole.size(); ++size)
    EXPECT_TRUE(mentions(csg_faults(whole.substr(0, size)), "failed")) << size;
  EXPECT_EQ(csg_faults(whole), "");
}

TEST(OpenscadCsg, DeepNestingNeedsNoStack) {
  constexpr size_t depth = 50'000;
  const std::string chain =
      repeated("difference() {", depth) + cube({1, 1, 2}) + repeated("cube(size = 1); }", depth);
  EXPECT_EQ(csg_faults(chain), "");
  EXPECT_TRUE(mentions(csg_faults(block("hull()", chain)), "nests over 1000 deep"));
  const size_t allowed = limits::evaluated_nesting - 1;
  EXPECT_NEAR(Design::of_csg(extruded(1, repeated("offset(delta = 0.01) {", allowed) +
                                             rectangle(1, 1) + repeated("}", allowed)))
                  .distance({-20, 0.5, 0.5}, {0, 0.5, 0.5}),
              20 - 0.01 * allowed, 1e-4);
  EXPECT_TRUE(mentions(csg_faults(repeated("group() {", limits::nesting + 1)), "nest over"));
}

}  // namespace
}  // namespace lancer::test
