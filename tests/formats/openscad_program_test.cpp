#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/process.h"
#include "fuzz/package.h"
#include "support/designs.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* tetrahedron =
    "OFF\n4 4 0\n0 0 0\n{0} 0 0\n0 {0} 0\n0 0 {0}\n"
    "3 0 2 1\n3 0 1 3\n3 1 2 3\n3 2 0 3\n";

/// Each test has an empty cache, and may put a script in OpenSCAD's place.
class OpenscadStandIn : public testing::Test {
 protected:
  void SetUp() override {
    fs::remove_all(scratch("cache"));
    setenv("XDG_CACHE_HOME", scratch("cache").c_str(), 1);
  }
  void TearDown() override { unsetenv("LANCER_OPENSCAD"); }

  static void stand_in(Text script) {
    const fs::path program = write_text("stand-in", "#!/bin/sh\n" + script);
    fs::permissions(program, fs::perms::owner_all);
    setenv("LANCER_OPENSCAD", program.c_str(), 1);
  }
};

class OpenscadProgram : public OpenscadStandIn {
 protected:
  void SetUp() override {
    OpenscadStandIn::SetUp();
    if (!find_program("openscad")) GTEST_SKIP() << "openscad is not installed";
  }

  /// Of the pixels that the design or OpenSCAD's own mesh of it covers.
  static double share_like_export(const fs::path& design) {
    const fs::path mesh = scratch("exported.stl");
    const Outcome outcome = run_program(
        {find_program("openscad").value_or(""), {"-o", mesh, design}, scratch(""), 100});
    EXPECT_TRUE(outcome.succeeded) << outcome.output;
    const Design theirs = Design::of_csg("import(file = \"exported.stl\");");
    const Design ours(design, {.facets = true}, true);
    const Bounds bounds = compile::compile_geometry(theirs.description(), {}).bounds;
    const auto depths = [&](const Design& subject, Vec3 side) {
      return subject.picture(bounds.center() + 1.7 * bounds.diagonal() * side, bounds.center(), 30,
                             200, Shading::depth);
    };
    double least = 1;
    for (const Vec3 side : {Vec3{0.55, -0.75, 0.45}, Vec3{-0.6, 0.5, -0.65}}) {
      least = std::min(
          least, same_depth(depths(ours, side), depths(theirs, side), 1e-4 * bounds.diagonal()));
    }
    return least;
  }
};

TEST_F(OpenscadStandIn, AnAbsentProgramIsNamedOnlyWhenItIsNeeded) {
  setenv("LANCER_OPENSCAD", scratch("absent").c_str(), 1);
  EXPECT_TRUE(mentions(faults_of(write_text("a.scad", "cube();")),
                       "OpenSCAD is needed to read .scad files"));
  EXPECT_TRUE(mentions(faults_of(write_text("a.csg", "\ntext(text = \"a\");")),
                       "a.csg:2:1: error: cannot make this text: OpenSCAD is needed"));
  EXPECT_EQ(faults_of(write_text("a.csg", "cube();")), "");
}

TEST_F(OpenscadStandIn, ACrashIsReported) {
  stand_in("echo out of memory; kill -KILL $$");
  EXPECT_TRUE(mentions(faults_of(write_text("a.scad", "cube();")),
                       "OpenSCAD was ended by signal 9: out of memory"));
}

TEST_F(OpenscadStandIn, AProgramThatNeverEndsIsStopped) {
  EXPECT_THAT([] { run_program({"/bin/sleep", {"1000"}, "/", 0.2}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("did not finish")));
}

TEST_F(OpenscadProgram, DefinitionsArriveAsTypedAndPreviewIsFalse) {
  const fs::path file = write_text("-odd name; $(x).scad",
                                   "label = \"\"; base = $preview ? 20 : 10;\n"
                                   "cube([1, 1, base + len(label)]);");
  EXPECT_NEAR(Design(file).height_at(0.5, 0.5), 10, 1e-4);
  EXPECT_NEAR(Design(file, {{"label=\"`a` $b;'\""}}).height_at(0.5, 0.5), 18, 1e-4);
  EXPECT_NEAR(Design(file, {{"$preview=true"}}).height_at(0.5, 0.5), 20, 1e-4);
  EXPECT_TRUE(mentions(faults_of(file, {{"label"}}), "-D needs NAME=VALUE"));
}

TEST_F(OpenscadProgram, WhatIsOnlyInThePreviewIsDrawn) {
  const fs::path file = write_text("a.scad", "shown = $preview; if (shown) cube(3);");
  EXPECT_NEAR(Design(file).height_at(1, 1), 3, 1e-4);
  EXPECT_TRUE(mentions(faults_of(file, {{"$preview=false"}}), "a.scad is empty"));
}

TEST_F(OpenscadProgram, DotsAfterALinkedFolderLeadToItsTargetsParent) {
  const fs::path mesh = write_text("real/parts/t.off", fmt::format(tetrahedron, 9));
  write_text("parts/t.off", fmt::format(tetrahedron, 5));
  const fs::path library = write_text("real/lib.scad", "\n module m() cube(wdith);");
  write_text("real/designs/a.scad", "use <../lib.scad>\nimport(\"../parts/t.off\"); m();");
  write_text("real/designs/a.csg", "import(file = \"../parts/t.off\");");
  fs::create_directory_symlink("real/designs", scratch("link"));
  const Design design(scratch("link/a.scad"), {}, true);
  EXPECT_NEAR(design.height_at(1, 2), 6, 1e-4);
  EXPECT_THAT(design.description().files,
              testing::UnorderedElementsAre(scratch("link/a.scad"), fs::canonical(library),
                                            fs::canonical(mesh)));
  EXPECT_TRUE(mentions(faults_of(scratch("link/a.scad")), "real/lib.scad:2:2: warning"));
  EXPECT_NEAR(Design(scratch("link/a.csg")).height_at(1, 2), 6, 1e-4);
}

TEST_F(OpenscadProgram, TextArrivesAsItWasWritten) {
  for (const char* text : {R"scad("a\\nb\\\\")scad", R"scad("5\", b = \"); é\n\\")scad"}) {
    const std::string design = fmt::format("linear_extrude(2) text({});", text);
    EXPECT_GE(share_like_export(write_text("a.scad", design)), 0.99) << text;
  }
}

TEST_F(OpenscadProgram, RoofAndFillWorkWithAnyVersion) {
  write_text("lib.scad", R"(module hip() roof(method = "straight") children();)");
  const Design design(write_text(
      "a.scad", "use <lib.scad>\nhip() fill() difference() { square(20, true); square(4); }"));
  EXPECT_NEAR(design.height_at(2, 1), 8, 1e-3);
}

TEST_F(OpenscadStandIn, AnExperimentalFeatureIsEnabledWhenADesignAsksForIt) {
  stand_in(R"sh(case "$*" in
    *--enable=roof*) echo 'roof(method = "voronoi") { square(size = 8); }' > "$4"; : > "$6";;
    *) echo "WARNING: Experimental builtin module 'roof' is not enabled in file a.scad, line 1";;
    esac)sh");
  EXPECT_NEAR(Design(write_text("a.scad", "roof() square(8);")).height_at(3, 4), 3, 1e-3);
}

TEST_F(OpenscadStandIn, ALayerThatItCannotChooseIsAnError) {
  stand_in(R"(grep -q id=undef "$3" && echo 'WARNING: variable id not specified as parameter')");
  write_text("a.svg", "<svg/>");
  const fs::path file =
      write_text("a.csg", R"(import(file = "a.svg", layer = "top", dpi = 72, center = false);)");
  EXPECT_TRUE(mentions(faults_of(file), "layer can only be chosen by an OpenSCAD newer"));
}

/// The shadow of a concave solid is OpenSCAD's work.
TEST_F(OpenscadProgram, NewerStatementsCanBeInWhatItExports) {
  write_text("t.obj", "v 0 0 0\nv 8 0 0\nv 0 8 0\nv 0 0 8\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
  const std::string ell = "polygon(points = [[0, 0], [9, 0], [9, 3], [3, 3], [3, 9], [0, 9]]);";
  const std::string frame =
      block("difference()", rectangle(4, 4) + moved({1, 1, 0}, rectangle(2, 2)));
  const Design design = Design::of_csg(extruded(
      1, block("projection()",
               moved({20, 0, 0}, block(R"(roof(method = "voronoi", $fn = 8))", ell)) +
                   moved({40, 0, 0}, block("linear_extrude(height = 10, v = [0.6, 0, 0.8])",
                                           block("fill()", frame))) +
                   moved({60, 0, 0}, extruded(1, block("fill()", frame))) +
                   moved({80, 0, 0}, R"(import(file = "t.obj", center = true);)") +
                   block("rotate_extrude(angle = 90, start = 180, $fn = 8)", rectangle(5, 1)))));
  for (const Vec2 inside : {Vec2{28, 1}, {49.9, 2}, {62, 2}, {77, -3}, {-2, -2}})
    EXPECT_NEAR(design.height_at(inside.x, inside.y), 1, 1e-4) << inside.x;
  for (const Vec2 outside : {Vec2{25, 5}, {50.1, 2}, {81, 1}, {2, 2}})
    EXPECT_EQ(design.height_at(outside.x, outside.y), 100) << outside.x;
}

TEST_F(OpenscadStandIn, A3mfImportNeedsNoOpenscad) {
  stand_in("exit 1");
  write_text("t.3mf", fuzz::zip_of_parts(R"(--- 3D/3dmodel.model
    <model><resources><object id="1"><mesh><vertices>
      <vertex x="0" y="0" z="0"/><vertex x="9" y="0" z="0"/>
      <vertex x="0" y="9" z="0"/><vertex x="0" y="0" z="9"/>
    </vertices><triangles>
      <triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
      <triangle v1="1" v2="2" v3="3"/><triangle v1="2" v2="0" v3="3"/>
    </triangles></mesh></object></resources><build><item objectid="1"/></build></model>)"));
  EXPECT_NEAR(Design::of_csg(R"(import(file = "t.3mf");)").height_at(1, 2), 9 - 1 - 2, 1e-4);
}

TEST_F(OpenscadProgram, AnyImportCanBeCentred) {
  write_text("t.off", fmt::format(tetrahedron, 8));
  EXPECT_NEAR(Design::of_csg(R"(import(file = "t.off", center = true);)").height_at(-3, -3), 2,
              1e-4);
}

TEST_F(OpenscadProgram, IncludedAndImportedFilesAreFoundAndListed) {
  const fs::path mesh = write_text("project/my parts/t.off", fmt::format(tetrahedron, 9));
  const fs::path library = write_text("project/my parts/lib.scad", "module t() import(\"t.off\");");
  const fs::path main = write_text("project/main.scad", "use <my parts/lib.scad>\nt();");
  const Design design(main);
  EXPECT_NEAR(design.height_at(1, 2), 6, 1e-4);
  EXPECT_THAT(design.description().files, testing::UnorderedElementsAre(main, library, mesh));
}

TEST_F(OpenscadProgram, ItsMessagesPointIntoTheDesign) {
  write_text("lib.scad", "\n\n  module m() assert(false, \"too thin\");");
  const std::string failed = faults_of(write_text("a.scad", "use <lib.scad>\ncube(); m();"));
  EXPECT_TRUE(mentions(failed, "lib.scad:3:3: error: OpenSCAD: Assertion"));
  EXPECT_TRUE(mentions(failed, "too thin"));
  EXPECT_TRUE(mentions(faults_of(write_text("a.scad", "cube();\ncube(1 2);")),
                       "a.scad:2:1: error: OpenSCAD: Parser error"));
  EXPECT_TRUE(mentions(faults_of(write_text("a.scad", "cube();\ncube(wdith);")),
                       "a.scad:2:1: warning: OpenSCAD: Ignoring unknown variable"));
  EXPECT_TRUE(mentions(faults_of(write_text("a.scad", "echo(1);")), "a.scad is empty"));
}

TEST_F(OpenscadProgram, ExportsAreKeptByTheContentOfTheirFiles) {
  const fs::path log = write_text("runs", "");
  stand_in(fmt::format("echo >> '{}'\nexec openscad \"$@\"", log.string()));
  const auto height = [](int size) {
    write_text("t.off", fmt::format(tetrahedron, size));
    const std::string import = "import(file = \"t.off\");";
    return Design::of_csg(import + moved({20, 0, 0}, import)).height_at(1, 2);
  };
  EXPECT_NEAR(height(9), 6, 1e-4);
  EXPECT_NEAR(height(9), 6, 1e-4);
  EXPECT_EQ(read_text(log).size(), 1);
  EXPECT_NEAR(height(8), 5, 1e-4);
  EXPECT_EQ(read_text(log).size(), 2);
  EXPECT_EQ(fs::status(scratch("cache/lancer/openscad")).permissions(), fs::perms::owner_all);

  setenv("XDG_CACHE_HOME", log.c_str(), 1);  // No folder can be made under a file.
  EXPECT_NEAR(height(9), 6, 1e-4);
}

TEST_F(OpenscadProgram, AStringCannotBecomeAStatement) {
  const fs::path copy = scratch("script");
  stand_in(fmt::format("cp \"$3\" '{}'\nexec openscad \"$@\"", copy.string()));
  const Design design =
      Design::of_csg(extruded(1, R"csg(text(text = "\" )square(500) \\", size = 1);)csg"));
  EXPECT_TRUE(mentions(read_text(copy), R"csg(text="\" )square(500) \\")csg"));
  EXPECT_LT(compile::compile_geometry(design.description(), {}).bounds.diagonal(), 20);
}

TEST_F(OpenscadProgram, FacetsMatchItsOwnMeshes) {
  write_text("heights.dat", "0 1 2\n3 1 0\n1 4 1\n");
  write_text("drawing.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="20mm"
      viewBox="0 0 20 20"><path d="M 1,1 L 19,3 Q 15,19 2,12 z"/></svg>)");
  std::istringstream designs(R"(difference() { sphere(5); cylinder(r1 = 4, r2 = 0, h = 7); }
    hull() difference() { sphere(5, $fn = 9); rotate(20) cube(9); }
    minkowski() { linear_extrude(2) polygon([[0, 0], [9, 0], [2, 2], [0, 9]]); sphere(1); }
    minkowski() { rotate_extrude($fn = 3) translate([5, 0]) square(1); cube(1); }
    linear_extrude(1) minkowski() { text("A"); circle(0.5); }
    linear_extrude(2) offset(r = 0.5, $fn = 30) text("a\"b\\&");
    linear_extrude(2) offset(r = 2, $fn = 6) offset(delta = -1) square(5);
    linear_extrude(20, twist = -200, scale = 0.3) difference() { square(9, true); circle(3); }
    linear_extrude(9, scale = [2, 0]) rotate(20) square(9, true);
    mirror([1, 1, 0]) rotate_extrude(angle = -130) translate([-10, 0]) circle(3);
    rotate_extrude($fn = 7) polygon([[0, 0], [9, 0], [0, 9]]);
    resize([20, 0, 5], auto = true) sphere(3);
    linear_extrude(1) projection() rotate([70, 0, 0]) rotate_extrude() translate([4, 0]) square(1);
    linear_extrude(1) projection(true) translate([0, 0, -1.5]) surface("heights.dat");
    linear_extrude(2) import("drawing.svg");
    polyhedron([[0, 0, 0], [9, 0, 2], [9, 9, 0], [0, 9, 3]], [[3, 2, 1, 0]]);)");
  for (std::string design; std::getline(designs, design);)
    EXPECT_GE(share_like_export(write_text("a.scad", design)), 0.99) << design;
}

TEST_F(OpenscadProgram, RealDesignsMatchItsOwnMeshes) {
  if (!corpus("")) GTEST_SKIP() << "LANCER_CORPUS is not set";
  for (const char* design :
       {"dankamongmen/bigenclosure.scad", "monoscad/material-swatches/material-swatch.scad"}) {
    EXPECT_GE(share_like_export(corpus("openscad").value_or("") / design), 0.99) << design;
  }
}

TEST_F(OpenscadProgram, RealExportsAndOurExamplesShowTheirParts) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(fs::path(LANCER_SOURCE) / "examples")) {
    if (entry.path().extension() == ".scad") files.push_back(entry);
  }
  if (const auto exports = corpus("openscad/exports"))
    files.insert(files.end(), fs::directory_iterator(*exports), fs::directory_iterator());
  ASSERT_FALSE(files.empty());
  for (const fs::path& file : files) {
    const Image image =
        rendered(Design(file, {}, true).description(), sized(64, 48, Shading::depth)).image;
    EXPECT_GT(count_pixels(image, [](Rgb depth) { return depth.r > 0; }), 100) << file;
  }
}

}  // namespace
}  // namespace lancer::test
