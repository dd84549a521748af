#include "formats/pbrt_scenes.h"
#include "image/write.h"

namespace lancer::test {
namespace {

TEST(Pbrt, ItsLookAtIsLeftHanded) {
  const std::string scene =
      R"(LookAt 0 0 5 0 0 0 0 1 0 Camera "perspective" "float fov" 40 WorldBegin
      AreaLightSource "diffuse" Translate 1 1 0 Shape "sphere" "float radius" 0.9)";
  Options moved = unbiased(16, 2);
  moved.view.eye = Vec3{0, 0, 5.1};
  for (const Options& options : {unbiased(16, 2), moved}) {
    const Image image = render_text(scene, options);
    EXPECT_GT(image.at(0, 0).rgb.r, 0.5);
    EXPECT_LT(image.at(1, 0).rgb.r + image.at(0, 1).rgb.r, 0.2);
  }
}

TEST(Pbrt, TheFieldOfViewSpansTheShorterSide) {
  const Image depth = render_text(
      R"(Camera "perspective" "float fov" 90 WorldBegin Shape "disk" "float height" 1 "float radius" 9)",
      sized(2, 4, Shading::depth));
  EXPECT_NEAR(depth.at(0, 0).rgb.r, length({0.5, 1.5, 1}), 1e-6);
}

TEST(Pbrt, LightsHavePhysicalUnits) {
  const auto lit = [](Text light) {
    return from_above("AttributeBegin " + light + " AttributeEnd" + square_floor()).g;
  };
  EXPECT_NEAR(lit(R"(LightSource "point" "rgb I" [8 8 8] "point3 from" [0 0 2])"), 1 / pi, 1e-4);
  EXPECT_NEAR(
      lit(R"(Translate 0 0 2 LightSource "spot" "rgb I" [4 4 4] "float scale" 2 "point3 to" [0 0 -1])"),
      1 / pi, 1e-4);
  EXPECT_NEAR(lit(R"(LightSource "distant" "point from" [0 4 3] "point to" [0 0 0])"), 0.3 / pi,
              1e-4);
  EXPECT_NEAR(lit(R"(LightSource "infinite" "blackbody L" 6500)"), 0.5, 0.01);
}

TEST(Pbrt, AreaLightsShineFromTheirFront) {
  const auto lit = [](Text before, Text parameters) {
    return from_above(
               square_floor() + before + " AreaLightSource \"diffuse\" " + parameters +
               R"( Material "diffuse" "rgb reflectance" [0 0 0] Shape "disk" "float height" 2)")
        .r;
  };
  EXPECT_EQ(lit("", ""), 0);
  EXPECT_NEAR(lit("ReverseOrientation", ""), 0.1, 1e-3);
  EXPECT_NEAR(lit("", R"("bool twosided" true)"), 0.1, 1e-3);
  EXPECT_EQ(lit("Scale -1 1 1", ""), 0);
}

TEST(Pbrt, TexturesAreUprightAndSrgb) {
  write_bytes_image("rows.png", 1, 2, 3, {188, 0, 0, 0, 0, 255});
  const std::string image =
      R"(Texture "t" "spectrum" "imagemap" "string filename" "rows.png" "string filter" "point" )";
  const std::string checks =
      R"(Texture "t" "spectrum" "checkerboard" "float uscale" 4 "float vscale" 4 "rgb tex1" [1 0 0] "rgb tex2" [0 1 0] )";
  const std::string rest = R"(Material "matte" "texture Kd" "t")" + white_sky() + square_floor();
  EXPECT_TRUE(is_near(from_above(image + rest, "0 0.5"), 0.503 * red, 1e-3));
  EXPECT_TRUE(is_near(from_above(image + rest, "0 -0.5"), blue));
  EXPECT_TRUE(is_near(from_above(checks + rest, "-0.75 -0.75"), red));
  EXPECT_TRUE(is_near(from_above(checks + rest, "-0.25 -0.75"), green));
}

TEST(Pbrt, BothLayoutsOfAnEnvironmentHavePlusYInTheRightPlace) {
  // v3's longitude runs from +X to +Y; v4's square has +Y towards the bottom of the image.
  write_bytes_image("v3.png", 2, 1, 3, {255, 0, 0, 0, 0, 255});
  Image square_map({16, 16});
  for (int i = 0; i < 256; ++i) square_map.pixels()[i] = {i < 128 ? blue : red, 1};
  write_image(scratch("v4.exr"), square_map);
  for (const std::string sky : {R"("string mapname" "v3.png")", R"("string filename" "v4.exr")"}) {
    const Image view = render_text(
        R"(LookAt 0 0 0 0 1 0 0 0 1 Camera "perspective" "float fov" 0.01 WorldBegin LightSource "infinite" )" +
            sky,
        unbiased(1));
    EXPECT_TRUE(is_near(mean_of(view), red, 1e-3)) << sky;
  }
}

TEST(Pbrt, MaterialsReflectWhatTheyShould) {
  const auto reflected = [](Text material) {
    return from_above("Material " + material + white_sky() + square_floor()).g;
  };
  EXPECT_NEAR(reflected(R"("conductor" "rgb eta" [2 2 2] "rgb k" [3 3 3])"), 10.0 / 18, 1e-4);
  EXPECT_NEAR(
      reflected(R"("conductor" "rgb eta" [2 2 2] "rgb k" [3 3 3] "rgb reflectance" [.3 .3 .3])"),
      3.0 / 18, 1e-4);
  EXPECT_NEAR(reflected(R"("conductor" "rgb reflectance" [.3 .3 .3])"), 0.3, 1e-4);
  EXPECT_NEAR(reflected(R"("mirror")"), 0.9, 1e-4);
  EXPECT_NEAR(reflected(R"("thindielectric")"), 0.08 / 1.04 + 0.96 / 1.04, 1e-3);
  EXPECT_NEAR(reflected(R"("coateddiffuse" "rgb reflectance" [0 0 0])"), 0.04, 1e-3);
  // Inside a coat of index 1.5, 59.6% of diffuse light is reflected back down.
  EXPECT_NEAR(reflected(R"("coateddiffuse")"), 0.04 + 0.96 * 0.5 * 0.404 / (1 - 0.5 * 0.596),
              0.004);
}

TEST(Pbrt, InstancesAndIncludesArePlaced) {
  write_text("parts/ball.pbrt",
             R"(ObjectBegin "ball" Translate 0 0 -1 Shape "sphere" "float radius" 0.5 ObjectEnd)");
  const Image depth = render_text(R"(Camera "perspective" WorldBegin Include "parts/ball.pbrt"
      AttributeBegin Translate 0 0 8 Scale 2 2 2 ObjectInstance "ball" AttributeEnd WorldEnd)",
                                  sized(1, 1, Shading::depth));
  EXPECT_NEAR(depth.at(0, 0).rgb.r, 5, 1e-6);
}

TEST(Pbrt, WhatIsLeftOutIsNamedOnceWithItsLine) {
  const std::string text = faults(
      "WorldBegin\nShape \"curve\"\nShape \"curve\"\nShape \"sphere\" \"float size\" 0\nMaterial "
      "\"hair\"");
  EXPECT_TRUE(mentions(text, "a.pbrt:2:7: warning: the shape \"curve\" is left out"));
  EXPECT_TRUE(mentions(text, ":4:16: warning: the parameter 'size' of \"sphere\" is left out"));
  EXPECT_TRUE(mentions(text, ":5:10: warning: the material \"hair\" is approximated"));
  EXPECT_EQ(std::ranges::count(text, '^'), 3);
}

TEST(Pbrt, BrokenFilesSayWhy) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "no WorldBegin"},
           {"WorldBegin Translate 1 2", "needs 3 numbers"},
           {R"(WorldBegin Shape "sphere" "float radius" [1)", "cut short"},
           {R"(WorldBegin Shape "sphere" "float radius" 1.5.2)", "not a number"},
           {"WorldBegin Shape \"sphere", "not closed"},
           {"WorldBegin AttributeEnd", "nothing to end"},
           {"WorldBegin NamedMaterial \"gold\"", "no material"},
           {"WorldBegin ObjectInstance \"tree\"", "no ObjectBegin"},
           {"WorldBegin Scale 0 1 1 Shape \"sphere\"", "flattens"},
           {R"(WorldBegin Shape "trianglemesh" "point3 P" [0 0 0] "integer indices" [0 0 7])",
            "no vertex 7"},
           {R"(WorldBegin Material "diffuse" "texture reflectance" "a")", "no spectrum Texture"},
           {R"(WorldBegin MediumInterface "a" "" Shape "disk")", "no medium"},
           {R"(WorldBegin Texture "a" "float" "constant" Texture "a" "float" "constant")",
            "already defined"},
           {R"(WorldBegin Texture "a" "int" "constant")", "either"},
           {R"(WorldBegin Attribute "camera" "float fov" 1)", "an Attribute is for"},
           {R"(Camera "perspective" "float shutterclose" 0 WorldBegin)", "later than"},
           {R"(Camera "perspective" "float screenwindow" [1 1 0 1] WorldBegin)", "a width"},
           {R"(Camera "perspective" "float frameaspectratio" 1e9 WorldBegin)", "stretches"},
           {R"(Film "rgb" "float cropwindow" [2 3 0 1] WorldBegin)", "holds a pixel"},
           {R"(WorldBegin Shape "loopsubdiv" "integer levels" 99 "point3 P" [0 0 0 1 0 0 0 1 0])",
            "few enough"},
           {R"(WorldBegin Shape "heightfield" "integer nu" 2 "integer nv" 2 "float Pz" 1)",
            "heights"},
           {"Include \"a.pbrt\"", "includes itself"},
           {"Include \"absent.pbrt\"", "cannot find"}}) {
    EXPECT_TRUE(mentions(faults(text), message));
    EXPECT_TRUE(mentions(faults(text), "failed"));
  }
}

/// The median relative error over an 8 × 8 grid of block means.
double error_against_tungsten(const std::filesystem::path& scene, ImageSize size,
                              std::optional<int> depth) {
  Diagnostics diagnostics;
  const Options options{.view = {.size = size}, .samples = 64, .depth = depth, .no_denoise = true};
  const Image ours = rendered(load_scene(scene, diagnostics), options).image;
  const Image theirs = to_image(read_bitmap(scene.parent_path() / "TungstenRender.exr"));
  const auto block = [](const Image& image, int index) {
    const int width = image.width() / 8;
    const int height = image.height() / 8;
    double sum = 0;
    for (int i = 0; i < width * height; ++i)
      sum += average(image.at(index % 8 * width + i % width, index / 8 * height + i / width).rgb);
    return sum / (width * height);
  };
  std::vector<double> errors(64);
  for (int i = 0; i < 64; ++i) errors[i] = std::abs(block(ours, i) / block(theirs, i) - 1);
  std::ranges::sort(errors);
  return (errors[31] + errors[32]) / 2;
}

TEST(Pbrt, PublishedScenesMatchTungsten) {
  const auto scenes = corpus("pbrt");
  if (!scenes) GTEST_SKIP() << "LANCER_CORPUS is not set";
  EXPECT_LT(error_against_tungsten(*scenes / "cornell-box/scene-v3.pbrt", {128, 128}, {}), 0.02);
  EXPECT_LT(error_against_tungsten(*scenes / "cornell-box/scene-v4.pbrt", {128, 128}, {}), 0.02);
  EXPECT_LT(error_against_tungsten(*scenes / "staircase2/scene-v4.pbrt", {128, 128}, {}), 0.10);
  EXPECT_LT(error_against_tungsten(*scenes / "veach-mis/scene-v4.pbrt", {256, 144}, 1), 0.02);
}

}  // namespace
}  // namespace lancer::test
