// pbrt's shapes, glass, media and textures.

#include "formats/pbrt_scenes.h"
#include "formats/save.h"
#include "support/models.h"

namespace lancer::test {
namespace {

TEST(PbrtShapes, QuadricsHaveTheirRangesAndSweeps) {
  const auto expect_height = [](Text shape, Text place, double height) {
    EXPECT_NEAR(height_at("Shape " + shape, place), height, 1e-3) << shape;
  };
  expect_height(R"("sphere" "float zmax" 0.5)", "0.6 0", -0.8);
  expect_height(R"("sphere" "float phimax" 90)", "0.36 0.48", 0.8);
  expect_height(R"("sphere" "float phimax" 90)", "-0.36 0.48", 10);
  expect_height(R"("disk" "float phimax" 180 "float height" 2)", "0 0.5", 2);
  expect_height(R"("disk" "float phimax" 180 "float height" 2)", "0 -0.5", 10);
  expect_height(R"("cone" "float height" 2)", "0.3 0.4", 1);
  expect_height(R"("paraboloid" "float radius" 2 "float zmax" 3)", "0.6 0.8", 0.75);
  // Its squared radius is 1 + z².
  expect_height(R"("hyperboloid" "point p1" [1 0 0] "point p2" [1 2 2])", "1.25 0", 0.75);
  EXPECT_NEAR(height_at(R"(Rotate -90 1 0 0 Shape "cylinder" "float phimax" 180)", "0.6 0"), -0.8,
              1e-3);
  EXPECT_TRUE(
      is_near(probed(Shading::uv, R"(Shape "sphere" "float phimax" 180 "float zmin" 0)", "0 0.5"),
              {0.5, 2.0 / 3, 0}, 1e-3));
}

TEST(PbrtShapes, PatchesAndHeightFieldsAreWhereTheyShouldBe) {
  const std::string saddle = R"(Shape "bilinearmesh" "point3 P" [0 0 0  1 0 0  0 1 0  1 1 1])";
  EXPECT_NEAR(height_at(saddle, "0.5 0.25"), 0.125, 1e-3);
  EXPECT_TRUE(is_near(probed(Shading::uv, saddle, "0.5 0.25"), {0.5, 0.25, 0}, 1e-5));
  EXPECT_NEAR(
      height_at(R"(Shape "heightfield" "integer nu" 3 "integer nv" 2 "float Pz" [0 2 0 1 3 1])",
                "0.25 0.25"),
      1.25, 1e-5);
}

TEST(PbrtShapes, ASubdivisionSurfaceIsOnItsLimit) {
  // A vertex with four neighbours ends half-way to their mean, at every level.
  for (const std::string levels : {"0", "1", "3"}) {
    EXPECT_NEAR(height_at(R"(Shape "loopsubdiv" "point3 P" [1 0 0 0 1 0 -1 0 0 0 -1 0 0 0 1 0 0 -1]
        "integer indices" [0 1 4 1 2 4 2 3 4 3 0 4 1 0 5 2 1 5 3 2 5 0 3 5] "integer levels" )" +
                          levels),
                0.5, 1e-5);
  }
}

/// The direction, in the plane y = 0, of a ray that went down at x = 0.6 through a unit ball.
double bend_by(Text ball) {
  // So far below, the ramp reads 0.5 + slope / 2.
  const Rgb seen = mean_of(render_text(
      R"(LookAt 0.6 0 5 0.6 0 0 0 1 0 Camera "perspective" "float fov" 0.001 WorldBegin
      AttributeBegin )" +
          ball + R"( AttributeEnd
      Texture "t" "spectrum" "bilerp" "rgb v00" [0 1 0] "rgb v01" [0 1 0] "rgb v10" [1 1 0] "rgb v11" [1 1 0]
      Material "diffuse" "texture reflectance" "t" Translate 0 0 -1e4 Scale 1e4 1e4 1
      LightSource "distant" "point3 to" [0 0 -1])" +
          square_floor(),
      {.mode = scene::Mode::classic, .view = {.size = ImageSize{1, 1}}, .depth = 5}));
  return std::atan(2 * seen.r / seen.g - 1);
}

TEST(PbrtGlass, EtaIsTheRatioAcrossTheNormal) {
  const auto through = [](double eta, double radius = 1) {
    return 2 * (std::asin(0.6 / radius / eta) - std::asin(0.6 / radius));
  };
  const std::string glass = R"( Material "dielectric" "float eta" 1.2 Shape "sphere" )";
  EXPECT_NEAR(bend_by(glass), through(1.2), 2e-3);
  EXPECT_NEAR(bend_by("ReverseOrientation" + glass), through(1 / 1.2), 2e-3);
  EXPECT_NEAR(bend_by("Scale 1 -1 1" + glass), through(1 / 1.2), 2e-3);
  EXPECT_NEAR(
      bend_by(glass + R"(Material "dielectric" "float eta" 1 Shape "sphere" "float radius" 0.8)"),
      through(1.2), 2e-3);
  EXPECT_NEAR(bend_by(glass + "ReverseOrientation" + glass + R"("float radius" 0.8)"),
              through(1.2) + through(1 / 1.2, 0.8 * 1.2), 2e-3);
}

TEST(PbrtGlass, AnOpenSurfaceIsDenserBehindItsNormal) {
  const auto seen = [](Text before) {
    return from_above(R"(AttributeBegin Material "dielectric" "float eta" 2 )" + before +
                      square_floor() + R"(AttributeEnd Material "diffuse" "rgb reflectance" [0 0 0]
                      AreaLightSource "diffuse" Translate 0 0 -1)" +
                      square_floor())
        .g;
  };
  // Radiance changes by the square of the ratio, and 1/9 is reflected.
  EXPECT_NEAR(seen(""), 8.0 / 9 / 4, 2e-3);
  EXPECT_NEAR(seen("ReverseOrientation"), 8.0 / 9 * 4, 0.02);
}

TEST(PbrtMedia, TheyLieOnTheSidesThatTheyAreNamedFor) {
  const std::string medium =
      R"( MakeNamedMedium "m" "string type" "homogeneous" "rgb sigma_s" [0 0 0] )";
  const std::string ball = R"( Shape "sphere" "float radius" 0.5 )";
  const auto through = [](Text world) {
    return from_above(white_sky() + R"(Material "")" + world).b;
  };
  const std::string inside = R"( MediumInterface "m" "" )";
  const std::string outside = R"( MediumInterface "" "m" )";
  EXPECT_NEAR(through(inside + ball + medium), std::exp(-1), 1e-4);
  EXPECT_NEAR(through(medium + R"("float scale" 100)" + inside + ball + end_of_v3()),
              std::exp(-1.4), 1e-4);
  EXPECT_NEAR(through(medium + outside + "ReverseOrientation" + ball), std::exp(-1), 1e-4);
  EXPECT_NEAR(through(medium + inside + ball + outside + R"(Shape "sphere" "float radius" 0.2)"),
              std::exp(-0.6), 1e-4);
  EXPECT_NEAR(
      through(medium + inside + square_floor() + outside + "Translate 0 0 -2" + square_floor()),
      std::exp(-2), 1e-4);
  EXPECT_NEAR(through(medium + R"(MediumInterface "m")" + ball), 1, 1e-4);
  EXPECT_NEAR(through(medium + inside + ball + R"(Integrator "path")"), 1, 1e-4);
}

TEST(PbrtMedia, AGridLiesWhereItIsDefinedAndFadesAtItsEdges) {
  const std::string world = white_sky() + R"(AttributeBegin Translate -2 -2 -2 Scale 2 2 2
      MakeNamedMedium "m" "string type" "uniformgrid" "rgb sigma_s" [0 0 0] "point3 p1" [2 2 1]
      "rgb sigma_a" [1 1 1] "integer nz" 2 "float density" [0.25 0.75] AttributeEnd
      Material "" MediumInterface "m" "" Translate 0 0 -1 Shape "sphere" "float radius" 1.5)";
  // Each cell is 1 deep, and loses an eighth beyond the box.
  for (const std::string& end : {std::string(), end_of_v3()})
    EXPECT_NEAR(from_above(world + end).g, std::exp(-0.875), 0.015);
}

/// The colour of a floor that wears the texture "t". Its (u, v) run from 0 to 1.
Rgb painted(Text textures, Text place = "0 0", Text floor = square_floor()) {
  return from_above(
      white_sky() + textures + R"( Material "diffuse" "texture reflectance" "t")" + floor, place);
}

std::string image_texture() {
  return R"( Texture "t" "spectrum" "imagemap" "string filename" "a.png" )";
}

TEST(PbrtTextures, AnImageIsDecodedAsItIsTold) {
  write_bytes_image("a.png", 1, 1, 3, {102, 102, 102});
  const auto value = [](Text parameters) { return painted(image_texture() + parameters).g; };
  EXPECT_NEAR(value(""), 0.1329, 1e-4);
  EXPECT_NEAR(value(R"("string encoding" "gamma 1.0")"), 0.4, 1e-5);
  EXPECT_NEAR(value(R"("string encoding" "gamma 3")"), 0.064, 1e-5);
  EXPECT_NEAR(value(R"("bool gamma" "false")"), 0.4, 1e-5);
  EXPECT_NEAR(value(R"("string encoding" "linear" "float scale" 2 "bool invert" true)"), 0.2, 1e-5);
  EXPECT_TRUE(mentions(faults("WorldBegin" + image_texture() + R"("string encoding" "gamma x")"),
                       "error: 'encoding' must be"));
}

TEST(PbrtTextures, AnImageWrapsAsItIsTold) {
  write_bytes_image("a.png", 1, 2, 3, {255, 0, 0, 0, 0, 255});
  const auto wrapped = [](Text wrap, Text place) {
    return painted(
        image_texture() + R"("string filter" "point" "float vscale" 2 "string wrap" )" + wrap,
        place);
  };
  for (const std::string wrap : {R"("repeat")", R"("clamp")", R"("black")"}) {
    EXPECT_TRUE(is_near(wrapped(wrap, "0 -0.9"), blue)) << wrap;
    EXPECT_TRUE(is_near(wrapped(wrap, "0 -0.1"), red)) << wrap;
  }
  EXPECT_TRUE(is_near(wrapped(R"("repeat")", "0 0.1"), blue));
  EXPECT_TRUE(is_near(wrapped(R"("clamp")", "0 0.1"), red));
  EXPECT_TRUE(is_near(wrapped(R"("black")", "0 0.1"), black));
}

TEST(PbrtTextures, AFloatImageIsTheChannelThatItsVersionTakes) {
  const std::string mixed =
      R"(Texture "f" "float" "imagemap" "string filename" "a.png" "bool gamma" false
      Texture "t" "spectrum" "mix" "texture amount" "f")";
  write_bytes_image("a.png", 1, 1, 4, {0, 255, 0, 51});
  EXPECT_NEAR(painted(mixed).r, 0.2, 1e-5);
  EXPECT_NEAR(painted(mixed, "0 0", square_floor() + end_of_v3()).r, 0.715, 2e-3);
  write_bytes_image("a.png", 1, 1, 4, {0, 255, 0, 255});
  EXPECT_NEAR(painted(mixed).r, 1.0 / 3, 1e-5);
}

TEST(PbrtTextures, ASolidCheckerboardLiesWhereItIsDefined) {
  const std::string cubes = R"(AttributeBegin Translate 0.5 -0.5 -0.5
      Texture "t" "spectrum" "checkerboard" "integer dimension" 3 "rgb tex2" [1 0 0] AttributeEnd)";
  EXPECT_TRUE(is_near(painted(cubes, "0.6 0"), white));
  EXPECT_TRUE(is_near(painted(cubes, "0.4 0"), red));
}

TEST(PbrtTextures, AChainPastTheLimitIsSimplifiedWithAWarning) {
  std::string chain = R"( Texture "0" "spectrum" "checkerboard" "rgb tex2" [1 1 1] )";
  for (int i = 1; i <= 20; ++i) {
    const std::string last = '"' + std::to_string(i - 1) + '"';
    chain += "Texture \"" + (i < 20 ? std::to_string(i) : "t") +
             R"(" "spectrum" "mix" "texture tex1" )" + last + R"( "texture tex2" )" + last + "\n";
  }
  EXPECT_TRUE(mentions(faults("WorldBegin" + chain), "nest so deeply are approximated"));
  EXPECT_TRUE(is_near(painted(chain), white));
}

TEST(PbrtMaterials, ALeafReflectsOneColourAndPassesTheOther) {
  const auto lit_from = [](Text side) {
    return pi * from_above(R"(Material "diffusetransmission" "rgb reflectance" [0.5 0.1 0]
        "rgb transmittance" [0 0.3 0.2] LightSource "distant" "point3 to" [0 0 0] "point3 from" )" +
                           side + square_floor());
  };
  EXPECT_TRUE(is_near(lit_from("[0 0 1]"), {0.5F, 0.1F, 0}, 2e-3));
  EXPECT_TRUE(is_near(lit_from("[0 0 -1]"), {0, 0.3F, 0.2F}, 2e-3));
}

TEST(PbrtTextures, ATriangleWithNoUvHasPbrts) {
  const std::string ramps =
      R"(Texture "t" "spectrum" "bilerp" "rgb v10" [1 0 0] "rgb v01" [0 1 0] "rgb v11" [1 1 0])";
  const std::string triangle = R"( Shape "trianglemesh" "point3 P" [0 0 0  1 0 0  1 1 0] )";
  write_text(
      "a.ply",
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 0\n1 0 0\n1 1 0\n3 0 1 2\n");
  for (const std::string& shape : {triangle, "ReverseOrientation" + triangle,
                                   triangle + R"("normal N" [0 0 -1 0 0 -1 0 0 -1])",
                                   std::string(R"(Shape "plymesh" "string filename" "a.ply")")})
    EXPECT_TRUE(is_near(painted(ramps, "0.75 0.25", shape), {0.75F, 0.25F, 0}, 1e-4)) << shape;
}

TEST(PbrtTextures, InV3AnyAlphaBut0IsSolid) {
  write_bytes_image("a.png", 1, 1, 1, {102});
  const std::string veil = white_sky() + R"(Material "matte" "rgb Kd" [0 0 0]
      Texture "a" "float" "imagemap" "string filename" "a.png" "bool gamma" false)" +
                           square_floor();
  EXPECT_NEAR(from_above(veil + R"("texture alpha" "a" Film "rgb")").r, 0.6, 0.01);
  EXPECT_EQ(from_above(veil + R"("texture alpha" "a")").r, 0);
  EXPECT_EQ(from_above(veil + R"("float alpha" 0.5)").r, 0);
  EXPECT_EQ(from_above(veil + R"("float alpha" 0)").r, 1);
}

TEST(PbrtTextures, ABumpIsAsHighInTheWorldAtAnyScale) {
  write_bytes_image("a.png", 5, 1, 1, {0, 51, 102, 153, 204});  // It rises by 1 for each u.
  const std::string bumps =
      R"(Texture "h" "float" "imagemap" "string filename" "a.png" "bool gamma" false
      Material "diffuse" "texture displacement" "h" )";
  const auto slope = [&](Text shapes) {
    const Vec3 normal = normal_at(bumps + shapes, "0.01 0");
    return -normal.x / normal.z;
  };
  EXPECT_NEAR(slope(square_floor()), 0.5, 1e-4);
  EXPECT_NEAR(slope("Scale 5 5 5" + square_floor()), 0.1, 1e-4);
  EXPECT_NEAR(
      slope(R"(ObjectBegin "a")" + square_floor() + R"(ObjectEnd Scale 5 5 5 ObjectInstance "a")"),
      0.1, 1e-4);
  EXPECT_NEAR(slope("ReverseOrientation" + square_floor()), -0.5, 1e-4);
  EXPECT_NEAR(slope("Scale 5 5 5" + square_floor() + R"("normal N" [0 0 1 0 0 1 0 0 1 0 0 1])" +
                    end_of_v3()),
              1, 1e-4);
}

TEST(PbrtMaterials, AMixGivesItsAmountToItsVersionsSide) {
  const std::string parts =
      white_sky() + R"(MakeNamedMaterial "a" "string type" "matte" "rgb Kd" [1 0 0]
      MakeNamedMaterial "b" "string type" "matte" "rgb Kd" [0 0 1] Material "mix" )";
  EXPECT_TRUE(is_near(
      from_above(parts + R"("string materials" ["a" "b"] "float amount" 0.25)" + square_floor()),
      {0.75F, 0, 0.25F}));
  EXPECT_TRUE(is_near(from_above(parts + R"("string namedmaterial1" "a" "string namedmaterial2" "b"
      "rgb amount" [0.25 0.25 0.25])" +
                                 square_floor()),
                      {0.25F, 0, 0.75F}));
}

TEST(PbrtSaving, WhatOnlyPbrtHasSurvivesInAScn) {
  write_bytes_image("a.png", 2, 2, 3, {40, 90, 200, 128, 128, 128, 250, 9, 60, 70, 70, 0});
  const std::string text =
      R"(LookAt 3 4 3 0 0 0.5 0 0 1
      Camera "perspective" "float fov" 40 "float screenwindow" [-1.5 1 -0.5 0.8] WorldBegin
      LightSource "spot" "point from" [0 2 5] "point to" [0 0 0] "rgb I" [60 60 50] "float conedeltaangle" 25
      Texture "t" "color" "imagemap" "string filename" "a.png" "bool gamma" "false" "string wrap" "black"
      Texture "h" "float" "imagemap" "string filename" "a.png" "float scale" 0.5
      MakeNamedMedium "m" "string type" "homogeneous" "rgb sigma_a" [1 2 3]
      AttributeBegin Material "matte" "texture Kd" "t" "texture bumpmap" "h" Scale 3 3 3)" +
      square_floor() +
      R"("normal N" [0 0 1 0 0 1 0 0 1 0 0 1] Shape "sphere" "float radius" 0.2 AttributeEnd
      AttributeBegin AreaLightSource "area" ReverseOrientation Translate 0 0 2)" +
      square_floor() +
      R"("float alpha" 0 AttributeEnd
      Material "glass" Translate 1.5 0 0.7 MediumInterface "m" "" Shape "sphere" "float radius" 0.7
      ReverseOrientation Shape "sphere" "float radius" 0.5 WorldEnd)";
  Diagnostics diagnostics;
  const LoadedScene original = load_with_source(write_text("a.pbrt", text), diagnostics);
  const std::filesystem::path copy = scratch("copy.scn");
  save_scene(original, original.description, copy);
  EXPECT_EQ(complaints_about(copy), "");
  const Image expected = picture_of(original.description, unbiased(4, 40));
  EXPECT_GT(average(mean_of(expected)), 0.01);
  // Frames are rounded in the last digit, which can send a stray path another way.
  EXPECT_LE(differing(picture_of(load_file(copy), unbiased(4, 40)), expected), 40 * 40 / 100);
}

}  // namespace
}  // namespace lancer::test
