#include <OpenImageIO/imageio.h>

#include "base/process.h"
#include "cli/shell.h"
#include "support/models.h"

namespace lancer::test {
namespace {

constexpr const char* tiny = " -q --size 48x32 --mode classic ";

class Makers : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    write_text("cli/cube.obj", cube_obj());
  }

  static void must_run(Text script) {
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.code, 0) << script << outcome.errors;
  }
  static bool has(Text name) { return fs::exists(scratch("cli/" + name)); }

  static std::vector<Image> frames_of(Text name) {
    const auto movie = OIIO::ImageInput::open(scratch("cli/" + name).string());
    std::vector<Image> frames;
    for (int i = 0; movie && movie->seek_subimage(i, 0); ++i) {
      Image& frame = frames.emplace_back(ImageSize{movie->spec().width, movie->spec().height});
      std::ranges::fill(frame.pixels(), Rgba{black, 1});
      if (!movie->read_image(i, 0, 0, 3, OIIO::TypeFloat, frame.pixels().data(), sizeof(Rgba)))
        frames.pop_back();
    }
    return frames;
  }
};

TEST_F(Makers, AMovieHoldsTheFramesInOrderAndLeavesNothingElse) {
  const std::string render =
      "lancer render cube.obj --turntable 3 --material peru -q --size 192x128 --mode classic ";
  must_run(render + "-o 'still#.png'");
  for (const std::string name : {"a.gif", "a.webp", "a.mp4"}) {
    const int64_t before = files();
    must_run(render + "-o " + name);
    EXPECT_EQ(files(), before + 1);
    const std::vector<Image> frames = frames_of(name);
    ASSERT_EQ(frames.size(), 3) << name;
    for (size_t i = 0; i < frames.size(); ++i) {
      const auto unlike = [&](size_t still) {
        return differing(frames[i], image(fmt::format("still{}.png", still)), 12);
      };
      EXPECT_LT(2 * unlike(i), unlike((i + 1) % 3)) << name;
      EXPECT_TRUE(
          is_near(frames[i].at(2, 2).rgb, image(fmt::format("still{}.png", i)).at(2, 2).rgb, 0.03))
          << name;
    }
  }
  must_run(render + "-o 'b#.gif'");
  EXPECT_TRUE(has("b2.gif"));
}

TEST_F(Makers, AMovieThatCannotBeIsRefusedFirst) {
  EXPECT_TRUE(
      mentions(run("lancer render cube.obj -o a.mp4").errors, "needs --frames or --turntable"));
  EXPECT_TRUE(mentions(run("lancer render cube.obj --turntable --transparent -o a.mp4").errors,
                       "only .webp"));
  EXPECT_EQ(files(), 2);
}

TEST_F(Makers, SeveralInputsGoOnPastABadOneAndKeepApart) {
  write_text("cli/bad.stl", "solid\nfacet normal");
  write_text("cli/more/cube.obj", cube_obj());
  const Outcome outcome =
      run(std::string("lancer render cube.obj bad.stl ball.scn more/cube.obj -o out") + tiny);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.errors, "bad.stl"));
  EXPECT_TRUE(mentions(outcome.errors, "1 of the 4 scenes failed"));
  must_run(std::string("lancer render ball.scn -o alone.png") + tiny);
  EXPECT_EQ(differing(image("out/ball.png"), image("alone.png")), 0);
  EXPECT_TRUE(has("out/cube.obj.png") && has("out/cube.obj-2.png"));
  must_run(std::string("lancer render cube.obj ball.scn -o 'new/small-*.jpg'") + tiny);
  EXPECT_TRUE(has("new/small-cube.jpg") && has("new/small-ball.jpg"));
}

TEST_F(Makers, AContactSheetHoldsEachPictureOverItsName) {
  must_run(std::string("lancer render ball.scn -o alone.png") + tiny);
  must_run(std::string("lancer render ball.scn cube.obj -o sheet.png") + tiny);
  EXPECT_EQ(files(), 4);
  const Image sheet = image("sheet.png");
  const Image alone = image("alone.png");
  constexpr int margin = 5;
  for (int i = 0; i < alone.size().area(); ++i)
    ASSERT_EQ(sheet.at(margin + i % 48, margin + i / 48).rgb, alone.at(i % 48, i / 48).rgb);
  float darkest = 1;
  for (const Rgba& pixel : sheet.pixels().subspan(size_t{margin + 32} * sheet.width()))
    darkest = std::min(darkest, pixel.rgb.g);
  EXPECT_LT(darkest, 0.5);
  EXPECT_TRUE(mentions(run("lancer render ball.scn cube.obj -o sheet.exr").errors, "'*.exr'"));
}

class Designs : public Makers {
 protected:
  void SetUp() override {
    Makers::SetUp();
    if (!find_program("openscad")) GTEST_SKIP() << "there is no openscad";
  }

  static scene::View view_of(Text design) {
    return job::Renderer(load_file(write_text("view.scad", design)), {}).setup().view;
  }
  static double top_of(const LoadOptions& options) {
    return 99 - seen_in(load_file(scratch("cli/a.scad"), options), {0.5, 0.5, 99}, {0.5, 0.5, 0},
                        {.shading = Shading::depth})
                    .r;
  }
};

TEST_F(Designs, ACustomizerPresetSetsParametersAndDefinitionsWin) {
  write_text("cli/a.scad", "height = 1;\nbase = 0;\ncube([1, 1, height + base]);\n");
  write_text("cli/a.json",
             "\xEF\xBB\xBF"
             R"({"fileFormatVersion": "1", "parameterSets": {
    "Tall one": {"height": "7", "base": "1"}, "-low": {"height": "2"}}})");
  EXPECT_NEAR(top_of({}), 1, 1e-4);
  EXPECT_NEAR(top_of({.preset = "tall one"}), 8, 1e-4);
  EXPECT_NEAR(top_of({.preset = "-low"}), 2, 1e-4);
  EXPECT_NEAR(top_of({.definitions = {"base=20"}, .preset = "1"}), 27, 1e-4);
  EXPECT_TRUE(mentions(complaints_about(scratch("cli/a.scad"), {.preset = "wide"}),
                       "1 (Tall one), 2 (-low)"));
}

/// In OpenSCAD's manual, [90, 0, 90] is the view from the right.
TEST_F(Designs, TheViewportThatADesignSetsIsItsCamera) {
  const scene::View exact =
      view_of("$vpr = [90, 0, 90];\n$vpt = [1, 2, 3];\n$vpd = 140;\n$vpf = 30;\ncube(1);");
  EXPECT_TRUE(is_near(exact.world_from_camera.origin, {141, 2, 3}));
  EXPECT_TRUE(is_near(exact.world_from_camera.y, {0, 0, 1}));
  EXPECT_NEAR(exact.camera.field_of_view, radians(30), 1e-9);
  const scene::View framed = view_of("$vpr = [60, 0, 180];\ncube(1);");
  EXPECT_TRUE(is_near(framed.world_from_camera.z, {0, std::sqrt(0.75), 0.5}));
  EXPECT_LT(length(framed.world_from_camera.origin), 9);
  EXPECT_EQ(view_of("// $vpd = 9;\ncube(1);"), view_of("cube(1);"));
}

TEST_F(Designs, FramesDriveTimeAndTheViewKeepsStill) {
  write_text("cli/a.scad",
             "height = 1 + 8 * $t;\ntranslate([0, 0, -$t]) cube([1, 1, height + $t]);\n");
  EXPECT_NEAR(top_of({.time = 0.25}), 3, 1e-4);
  const std::string render = "lancer render a.scad -q --size 24x24 --shading depth ";
  must_run(render + "--frames 0-3 -o 'a#.pfm'");
  must_run(render + "--frames 2 --cycle 4 -o 'b#.pfm'");
  EXPECT_EQ(differing(image("a2.pfm"), image("b2.pfm")), 0);
  EXPECT_GT(differing(image("a0.pfm"), image("a3.pfm")), 20);
  EXPECT_EQ(image("a0.pfm").at(0, 23), image("a3.pfm").at(0, 23));
}

TEST_F(Designs, AFinePolyhedronIsShadedRoundAndACoarseOneIsNot) {
  const auto lean = [](int sides, bool facets) {
    const fs::path file = write_text(
        "tube.scad",
        fmt::format(
            "n = {};\npolyhedron([for (z = [0, 1], i = [0:n-1]) [cos(360*i/n), sin(360*i/n), z]],"
            "concat([[for (i = [0:n-1]) i], [for (i = [n-1:-1:0]) n + i]],"
            "[for (i = [0:n-1]) [i, n + i, n + (i + 1) % n, (i + 1) % n]]));",
            sides));
    return 2 * seen_in(load_file(file, {.facets = facets}), {3, 0.003, 0.5}, {0, 0, 0.5},
                       {.shading = Shading::normals})
                   .g -
           1;
  };
  EXPECT_NEAR(lean(32, false), 0.001, 1e-3);
  EXPECT_NEAR(lean(32, true), std::sin(pi / 32), 1e-3);
  EXPECT_NEAR(lean(8, false), std::sin(pi / 8), 1e-3);
}

}  // namespace
}  // namespace lancer::test
