#include <OpenImageIO/imageio.h>

#include "cli/shell.h"

namespace lancer::test {
namespace {

TEST_F(Cli, InspectPrintsAPixelsRaysWithRendersOptions) {
  const Outcome text =
      run("lancer inspect ball.scn --pixel 1,1 --size 3x3 --shading flat -o a.png");
  EXPECT_EQ(text.code, 0);
  EXPECT_TRUE(mentions(text.out, "Camera ray hits Sphere, line 1  [1, 0, 0]"));
  EXPECT_TRUE(mentions(run("lancer inspect ball.scn --json --pixel 16,9 --shading flat").out,
                       R"("color":[1.0,0.0,0.0],"rays":[{"kind":"camera")"));
  const Outcome outside = run("lancer inspect ball.scn --pixel 32,0");
  EXPECT_EQ(outside.code, 1);
  EXPECT_TRUE(mentions(outside.errors, "from 0,0 to 31,23"));
  EXPECT_EQ(run("lancer inspect ball.scn").code, 2);
  EXPECT_EQ(files(), 1);
}

TEST_F(Cli, ViewWithNoDisplayPointsToRender) {
  const Outcome outcome =
      run("unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM; lancer view ball.scn");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.errors, "no display"));
  EXPECT_TRUE(mentions(outcome.errors, "lancer render"));
}

TEST_F(Cli, RenderWritesAPngNamedAfterTheSceneInTheWorkingDirectory) {
  const Outcome outcome = run("mkdir here && cd here && lancer render ../ball.scn");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.errors, "") << "there is no progress bar without a terminal";
  EXPECT_EQ(image("here/ball.png").size(), (ImageSize{32, 24}));
}

TEST_F(Cli, OptionsOverrideTheCameraInAnyOrder) {
  EXPECT_EQ(run("lancer render --eye -7,0,0.5 --size 3x3 ball.scn --shading depth -o d.exr "
                "--target 0,0,0.5 --fov 1")
                .code,
            0);
  EXPECT_NEAR(image("d.exr").at(1, 1).rgb.r, 6, 1e-5);
}

TEST_F(Cli, SectionsNameThePlaneAndTheSideRemoved) {
  for (const auto& [plane, distance] : {std::pair{"-y=-0.25", 4.75}, std::pair{"-y", 5.0},
                                        std::pair{"0,-2,0=1", 4.5}, std::pair{"y=0", 4.0}}) {
    EXPECT_EQ(run(fmt::format("lancer render ball.scn --section {} --eye 0,-5,0.5 --target 0,0,0.5 "
                              "--size 1x1 --shading depth -o d.exr",
                              plane))
                  .code,
              0);
    EXPECT_NEAR(image("d.exr").at(0, 0).rgb.r, distance, 1e-5) << plane;
  }
}

TEST_F(Cli, StatsGiveTimesSpeedAndMemory) {
  const Outcome outcome = run("lancer render ball.scn --stats --threads 3");
  for (const char* part : {"load", "build", "render", "write", "million a second", "MB",
                           "threads          3", "instruction set"}) {
    EXPECT_TRUE(mentions(outcome.out, part));
  }
}

TEST_F(Cli, WrongUsageIsExitTwo) {
  for (const char* arguments :
       {"", "paint", "render", "render ball.scn --size 0x5", "render ball.scn --size big",
        "render ball.scn --samples 0", "render ball.scn --eye 1,2", "render ball.scn --fov nan",
        "render ball.scn --shading toon", "render ball.scn --what"}) {
    const Outcome outcome = run(fmt::format("lancer {}", arguments));
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_NE(outcome.errors, "");
  }
  EXPECT_EQ(run("lancer render --help").code, 0);
}

TEST_F(Cli, ABadSceneIsExitOneAndWritesNothing) {
  const Outcome outcome =
      run("echo '<Scene><Box width=\"x\"/></Scene>' >bad.scn; lancer render bad.scn");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(outcome.errors.starts_with("bad.scn:1:20: error: ")) << outcome.errors;
  EXPECT_TRUE(mentions(run("lancer render absent.scn").errors, "absent.scn: No such file"));
  EXPECT_EQ(files(), 2);
}

TEST_F(Cli, AnUnwritableOutputIsReportedBeforeRendering) {
  for (const char* output : {"absent/a.png", "a.unknown", "a", "ball.scn", "ball.scn/"}) {
    // This many samples would take hours.
    const Outcome outcome =
        run(fmt::format("lancer render ball.scn --size 999x999 --samples 999999 -o {}", output));
    EXPECT_EQ(outcome.code, 1);
    EXPECT_TRUE(mentions(outcome.errors, "cannot write"));
  }
  EXPECT_EQ(files(), 1);
}

TEST_F(Cli, ATextureIsNeverOverwritten) {
  const std::string before = read_text(write_bytes_image("cli/wood.png", 1, 1, 3, {1, 2, 3}));
  write_text("cli/wood.scn",
             "<Scene><Box><Material><Texture file='wood.png'/></Material></Box></Scene>");
  EXPECT_TRUE(mentions(run("lancer render wood.scn").errors, "one of the inputs"));
  EXPECT_EQ(read_text(scratch("cli/wood.png")), before);
}

TEST_F(Cli, AFailedWriteKeepsTheOldFile) {
  write_text("cli/a.exr", "old");
  EXPECT_EQ(run("ulimit -f 1; lancer render ball.scn --size 200x200 -o a.exr").code, 1);
  EXPECT_EQ(read_text(scratch("cli/a.exr")), "old");
  EXPECT_EQ(files(), 2);
}

TEST_F(Cli, OpenscadsTemporaryFolderDoesNotStayBehind) {
  write_text("cli/a.scad", "cube(1);");
  write_text("cli/slow", "#!/bin/sh\ntouch started\nexec sleep 100\n");
  const auto stop_with = [](Text signal) {
    return run(R"(mkdir -p tmp; chmod +x slow; TMPDIR=tmp LANCER_OPENSCAD=./slow "$LANCER" check \
        a.scad & until rm started 2>/dev/null; do sleep 0.01; done; kill -)" +
               signal + " $!; wait $!");
  };
  stop_with("KILL");
  EXPECT_FALSE(fs::is_empty(scratch("cli/tmp")));
  EXPECT_EQ(stop_with("TERM").code, 130);
  EXPECT_TRUE(fs::is_empty(scratch("cli/tmp")));
}

TEST_F(Cli, AnSrgbTexelOnAUnitEmitterComesBackUnchanged) {
  write_bytes_image("cli/grey.png", 1, 1, 3, {128, 128, 128});
  write_text("cli/screen.scn",
             tag("Scene", "",
                 floor_at(0, tag("Material", "",
                                 tag("EmissiveColor", "red='1' green='1' blue='1'",
                                     "<Texture file='grey.png'/>"))) +
                     camera({0, 0, 1}, {})));
  EXPECT_EQ(run("lancer render screen.scn --mode path --size 8x8").code, 0);
  EXPECT_TRUE(is_near(image("screen.png").at(4, 4).rgb, grey(128 / 255.0F)));
  EXPECT_EQ(
      run("lancer render screen.scn --mode path --size 8x8 --exposure 1 --view-transform linear")
          .code,
      0);
  EXPECT_TRUE(is_near(image("screen.png").at(4, 4).rgb, grey(110 / 255.0F)));
}

TEST_F(Cli, ATimeLimitEndsARenderThatWouldTakeDays) {
  EXPECT_EQ(run("lancer render ball.scn --mode path --size 300x300 --samples 16000000 --time 0.001 "
                "--no-denoise")
                .code,
            0);
  EXPECT_GT(image("ball.png").at(150, 100).rgb.r, 0);
}

TEST_F(Cli, AnExrCarriesLayers) {
  EXPECT_EQ(run("lancer render ball.scn --layers depth").code, 2);
  ASSERT_EQ(run("lancer render ball.scn --mode path --size 1x1 --fov 0.01 --target 0,0,0.5 --eye "
                "0,-5,0.5 --layers all -o a.exr")
                .code,
            0);
  const auto input = OIIO::ImageInput::open(scratch("cli/a.exr").string());
  std::vector<float> values(input->spec().nchannels);
  ASSERT_TRUE(input->read_image(0, 0, 0, -1, OIIO::TypeDesc::FLOAT, values.data()));
  for (const auto& [name, value] : {std::pair{"albedo.R", 1},
                                    {"albedo.G", 0},
                                    {"normal.Y", -1},
                                    {"depth.Z", 4},
                                    {"id.object", 1}}) {
    EXPECT_NEAR(values.at(input->spec().channelindex(name)), value, 1e-4) << name;
  }
}

TEST_F(Cli, CheckSaysWhatASceneHolds) {
  const Outcome outcome = run("lancer check ball.scn");
  EXPECT_EQ(outcome.code, 0);
  for (const char* part : {"1 sphere", "32x24", "(-1, -1, -0.5) to (1, 1, 1.5)"})
    EXPECT_TRUE(mentions(outcome.out, part));
}

TEST_F(Cli, DiffJudgesAndHints) {
  ASSERT_EQ(run("lancer render ball.scn -o a.png && lancer render ball.scn -o a.exr && lancer "
                "render ball.scn --up -z -o b.png")
                .code,
            0);
  EXPECT_EQ(run("lancer diff a.png a.exr").code, 0);
  const Outcome outcome = run("lancer diff a.png b.png -o map.png");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.out, "worst pixel"));
  EXPECT_EQ(image("map.png").size(), (ImageSize{32, 24}));
  EXPECT_EQ(run("lancer diff a.png b.png --tolerance 255").code, 0);
  EXPECT_TRUE(mentions(run("lancer diff a.png b.png -o b.png").errors, "one of the inputs"));
  EXPECT_TRUE(mentions(run("lancer render ball.scn --size 8x8; lancer diff a.png ball.png").errors,
                       "sizes differ"));
  write_bytes_image("cli/up.png", 1, 2, 1, {0, 255});
  write_bytes_image("cli/down.png", 1, 2, 1, {255, 0});
  EXPECT_TRUE(mentions(run("lancer diff up.png down.png").out,
                       "hint: the second image is flipped top to bottom"));
}

}  // namespace
}  // namespace lancer::test
