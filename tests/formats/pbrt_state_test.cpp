// The graphics state, names, cameras and lights, where pbrt-v3 and v4 each have their own rules.

#include "formats/pbrt_scenes.h"
#include "image/write.h"
#include "live/navigation.h"

namespace lancer::test {
namespace {

Rgb floor_color(Text before, Text after = "") {
  return from_above(white_sky() + before + square_floor() + after);
}

Rgb sky_color(Text options, Text world) {
  return mean_of(render_text(options + " WorldBegin " + world, unbiased(1, 1)));
}

TEST(PbrtState, TheFilmOrTheEndOrTheWordsTellTheVersion) {
  const auto is_v3 = [](Text options, Text world) {
    // Only pbrt-v4 scales a spectrum to a luminance of 1.
    return sky_color(options, R"(LightSource "infinite" "spectrum L" [300 9 900 9] )" + world).g >
           2;
  };
  EXPECT_FALSE(is_v3("", ""));
  EXPECT_TRUE(is_v3(R"(Film "image")", R"(Material "diffuse")"));
  EXPECT_FALSE(is_v3(R"(Film "rgb")", R"(Material "matte" WorldEnd)"));
  EXPECT_TRUE(is_v3("", "WorldEnd"));
  EXPECT_TRUE(is_v3("", R"(MakeNamedMaterial "a" "string type" "plastic")"));
  EXPECT_FALSE(is_v3("", R"(Material "conductor")"));
}

TEST(PbrtState, AnImportKeepsItsStateButSharesItsNames) {
  write_text("part.pbrt", R"(Translate 0 0 -2 Material "diffuse" "rgb reflectance" [1 0 0]
      MakeNamedMaterial "a" "string type" "diffuse" "rgb reflectance" [0 1 0])");
  EXPECT_TRUE(is_near(floor_color(R"(Import "part.pbrt")"), grey(0.5F)));
  EXPECT_TRUE(is_near(floor_color(R"(Include "part.pbrt")"), red));
  EXPECT_TRUE(is_near(floor_color(R"(Import "part.pbrt" NamedMaterial "a")"), green));
  EXPECT_NEAR(height_at(R"(Import "part.pbrt")" + square_floor()), 0, 1e-5);
  write_text("part.pbrt", "AttributeEnd");
  EXPECT_TRUE(mentions(faults(R"(WorldBegin AttributeBegin Import "part.pbrt" AttributeEnd)"),
                       "part.pbrt:1:1: error: this AttributeEnd has nothing to end"));
  write_text("part.pbrt", "AttributeBegin");
  EXPECT_TRUE(mentions(faults(R"(WorldBegin Import "part.pbrt")"), "the imported file ends"));
}

TEST(PbrtState, InV4ANameMayBeUsedBeforeItIsDefined) {
  EXPECT_TRUE(is_near(floor_color(R"(NamedMaterial "m")", R"(
      MakeNamedMaterial "m" "string type" "diffuse" "texture reflectance" "t"
      AttributeBegin
        Texture "t" "spectrum" "scale" "rgb tex" [1 0 0] "texture scale" "t"
        Texture "t" "float" "constant" "float value" 0.25
      AttributeEnd)"),
                      0.25 * red));
}

TEST(PbrtState, InV3NamesEndWithTheirScope) {
  const std::string scoped = R"(Texture "t" "color" "constant" "rgb value" [1 0 0]
      Texture "t" "float" "constant" "float value" 0.1
      AttributeBegin
        Texture "t" "color" "constant" "rgb value" [0 1 0]
        MakeNamedMaterial "m" "string type" "matte" "rgb Kd" [0 0 1]
      AttributeEnd
      Material "matte" "texture Kd" "t" NamedMaterial "m")";
  EXPECT_TRUE(is_near(floor_color(scoped, end_of_v3()), red));
  EXPECT_TRUE(mentions(faults("WorldBegin " + scoped + end_of_v3()), "warning: no material"));
}

TEST(PbrtState, TransformEndRestoresTheMaterialOnlyInV4) {
  const std::string scope = R"(TransformBegin Material "matte" "rgb Kd" [1 0 0] TransformEnd)";
  EXPECT_TRUE(is_near(floor_color(scope, end_of_v3()), red));
  EXPECT_TRUE(is_near(floor_color(R"(Material "diffuse" )" + scope), grey(0.5F)));
}

TEST(PbrtState, InV3AShapeOverridesItsMaterial) {
  const std::string material =
      R"(MakeNamedMaterial "m" "string type" "matte" "rgb Kd" [0 0 1] NamedMaterial "m")";
  const std::string own = R"("rgb Kd" [1 0 0])";
  EXPECT_TRUE(is_near(floor_color(material, own + end_of_v3()), red));
  EXPECT_TRUE(is_near(floor_color("", own + end_of_v3()), red));
  EXPECT_TRUE(is_near(
      floor_color(material + R"(Shape "sphere" "float radius" 0 )" + own, end_of_v3()), blue));
  EXPECT_TRUE(is_near(floor_color("", R"("rgb reflectance" [1 0 0])"), grey(0.5F)));
}

TEST(PbrtState, AttributeGivesDefaultsWithinItsScope) {
  const std::string defaults =
      R"(Attribute "shape" "float radius" 2 Attribute "shape" "float height" 3 )";
  EXPECT_NEAR(height_at(defaults + R"(Shape "sphere")"), 2, 1e-5);
  EXPECT_NEAR(height_at(defaults + R"(Shape "sphere" "float radius" 4)"), 4, 1e-5);
  EXPECT_NEAR(height_at("AttributeBegin " + defaults + R"(AttributeEnd Shape "sphere")"), 1, 1e-5);
  EXPECT_EQ(faults("WorldBegin " + defaults + R"(Shape "sphere")"), "");
  EXPECT_TRUE(is_near(
      floor_color(R"(Attribute "material" "rgb reflectance" [1 0 0] Material "diffuse")"), red));
}

TEST(PbrtState, WhatPbrtGoesOnWithoutIsAWarning) {
  const std::string unknown = R"(Translate 0 0 2 CoordSysTransform "a \"b\"" Shape "disk")";
  EXPECT_NEAR(height_at(unknown), 2, 1e-5);
  EXPECT_TRUE(mentions(faults("WorldBegin " + unknown), "warning: no CoordinateSystem"));
  EXPECT_TRUE(is_near(floor_color(R"(AttributeEnd ObjectInstance "a" MediumInterface "b" ""
      Material "matte" "texture Kd" "c")",
                                  end_of_v3()),
                      grey(0.5F)));
  EXPECT_NEAR(height_at(R"(ObjectBegin "a" Shape "sphere" "float radius" 2 ObjectEnd
      ObjectBegin "a" Shape "sphere" ObjectEnd ObjectInstance "a")" +
                        end_of_v3()),
              1, 1e-5);
}

/// Where on the plane z = 2 a pixel looks, and the picture's size.
std::pair<Vec3, ImageSize> aim_of(Text options, int x, int y) {
  const Image uv = render_text(options + R"( WorldBegin Shape "trianglemesh"
      "point3 P" [-99 -99 2  99 -99 2  0 99 2] "point2 uv" [1 1  199 1  100 199])",
                               {.shading = Shading::uv});
  return {to_vec3(uv.at(x, y).rgb) - Vec3{100, 100, 0}, uv.size()};
}

TEST(PbrtCamera, ItsWindowIsStretchedOverTheFilm) {
  const auto corner = [](Text camera) {
    return aim_of(camera + R"( Film "rgb" "integer xresolution" 2 "integer yresolution" 2)", 1, 0)
        .first;
  };
  const auto expect_corner = [&](Text camera, double x, double y) {
    EXPECT_TRUE(is_near(corner(camera), {x, y, 0}, 1e-4)) << camera;
  };
  expect_corner(R"(Camera "orthographic" "float screenwindow" [-4 4 -1 1])", 2, 0.5);
  expect_corner(R"(Camera "orthographic" "float screenwindow" [0 4 1 3])", 3, 2.5);
  expect_corner(R"(Camera "perspective" "float screenwindow" [0 4 1 3])", 6, 5);
  expect_corner(R"(Camera "perspective" "float screenwindow" [4 0 3 1])", 2, 3);
  expect_corner(R"(Camera "perspective" "float frameaspectratio" 3)", 3, 1);
  expect_corner(R"(Camera "perspective" "float frameaspectratio" 0.25)", 1, 4);
  expect_corner(R"(Camera "perspective" "float halffov" 30)", std::numbers::inv_sqrt3,
                std::numbers::inv_sqrt3);
  expect_corner(R"(Scale 0.5 1 4 Camera "perspective")", 8, 4);
  expect_corner(R"(Scale -0.5 0.25 1 Camera "orthographic")", -1, 2);
}

TEST(PbrtCamera, ACropIsThatPartOfThePicture) {
  const std::string film = R"(Film "rgb" "integer xresolution" 10 "integer yresolution" 4 )";
  for (const char* crop :
       {R"("float cropwindow" [0.3 0.55 0.5 1])", R"("integer pixelbounds" [3 6 2 4])"}) {
    const auto [aim, size] = aim_of(film + crop, 1, 1);
    EXPECT_EQ(size, (ImageSize{3, 2}));
    EXPECT_TRUE(is_near(aim, aim_of(film, 4, 3).first, 1e-4));
  }
}

TEST(PbrtCamera, TheViewerProjectsThroughAShiftedAndStretchedWindow) {
  const live::Projection projection(
      {.camera = {.field_of_view = pi / 2, .size = {4, 2}, .pixel_aspect = 3, .shift = {0.5, -2}}});
  // A pixel is 3 by 1 at distance 1.
  const Vec3 corner = 2 * Vec3{0.5 + 6, -2 + 1, -1};
  EXPECT_TRUE(is_near(projection.point({4, 0}, 2), corner));
  EXPECT_TRUE(is_near(projection.ray({4, 0}).direction, normalize(corner)));
  const Vec2 pixel = projection.pixel(corner);
  EXPECT_TRUE(is_near(Vec3{pixel.x, pixel.y, 0}, {4, 0, 0}));
}

TEST(PbrtCamera, TheFilmScalesLight) {
  const std::string shutter =
      R"(Camera "perspective" "float shutteropen" 1 "float shutterclose" 1.5 )";
  const std::string glow = R"(AreaLightSource "diffuse" ReverseOrientation Shape "sphere" )";
  EXPECT_TRUE(is_near(sky_color(shutter + R"(Film "rgb" "float iso" 600)", white_sky()), grey(3)));
  EXPECT_TRUE(is_near(sky_color(shutter, R"(Material "diffuse" "rgb reflectance" [0 0 0] )" + glow),
                      grey(0.5F)));
  EXPECT_TRUE(
      is_near(sky_color(shutter + R"(Film "image" "float scale" 3)", white_sky()), grey(3)));
  EXPECT_TRUE(is_near(sky_color(R"(Film "rgb" "float whitebalance" 5003)",
                                R"(LightSource "infinite" "spectrum L" "stdillum-D50")"),
                      white, 5e-3));
}

TEST(PbrtLights, SpectraHaveTheirOwnColour) {
  // The equal-energy white and illuminant A, in linear sRGB with Y = 1.
  constexpr Rgb equal_energy{1.205F, 0.948F, 0.909F};
  constexpr Rgb tungsten{1.845F, 0.826F, 0.233F};
  const auto sky = [](Text color) { return sky_color("", R"(LightSource "infinite" )" + color); };
  EXPECT_TRUE(is_near(sky(R"("spectrum L" [300 2 900 2])"), equal_energy, 5e-3));
  EXPECT_TRUE(is_near(sky(R"("spectrum L" [500 2 600 2])" + end_of_v3()), 2 * equal_energy, 0.01));
  EXPECT_EQ(sky(R"("spectrum L" [520 2 560 2])").b, 0);
  EXPECT_TRUE(is_near(sky(R"("spectrum L" "stdillum-A")"), tungsten, 5e-3));
  EXPECT_TRUE(is_near(sky(R"("blackbody L" 2856)"), tungsten, 0.02));
  EXPECT_TRUE(is_near(floor_color(R"(Material "diffuse" "spectrum reflectance" [300 .3 900 .3])"),
                      grey(0.3F)));
}

TEST(PbrtLights, ColoursAreInTheirColourSpace) {
  // From the matrix in ITU-R BT.2407, whose first column is (1.6605, -0.1246, -0.0182).
  EXPECT_TRUE(
      is_near(sky_color(R"(ColorSpace "rec2020")", R"(LightSource "infinite" "rgb L" [2 1 1])"),
              {2.6605F, 0.8754F, 0.9818F}, 1e-3));
}

double irradiance(Text light, Text ending = "", Text place = "0 0") {
  return 2 * pi *
         from_above("AttributeBegin " + light + " AttributeEnd" + square_floor() + ending, place).g;
}

TEST(PbrtLights, ASpotFadesByItsVersion) {
  const std::string spot = R"(LightSource "spot" "point from" [0.75 0 1] "point to" [0.75 0 0]
      "float coneangle" 60 "float conedeltaangle" 60)";
  // The cosine is 0.8, which is 0.6 of the way in from the edge.
  const double unfaded = std::pow(0.8, 3);
  EXPECT_NEAR(irradiance(spot), unfaded * 0.36 * (3 - 1.2), 1e-4);
  EXPECT_NEAR(irradiance(spot, end_of_v3()), unfaded * std::pow(0.6, 4), 1e-4);
}

TEST(PbrtLights, OnlyV4TransformsAPointLightsFrom) {
  const std::string light = R"(Scale 2 2 2 LightSource "point" "point from" [0 0 1])";
  EXPECT_NEAR(irradiance(light), 0.25, 1e-4);
  EXPECT_NEAR(irradiance(light, end_of_v3()), 1, 1e-4);
}

TEST(PbrtLights, TheyAreNotInstanced) {
  EXPECT_NEAR(irradiance(R"(ObjectBegin "a" LightSource "point" "point from" [0 0 2] ObjectEnd
      Translate 0 0 5 ObjectInstance "a" ObjectInstance "a")"),
              0.25, 1e-4);
}

TEST(PbrtLights, PowerAndIlluminanceAreMet) {
  const std::string above = R"(Translate 0 0 2 Material "diffuse" "rgb reflectance" [0 0 0] )";
  EXPECT_NEAR(irradiance(above + R"(LightSource "point" "float power" 16)"), 1 / pi, 1e-4);
  EXPECT_NEAR(irradiance(above + R"(LightSource "spot" "point to" [0 0 -1] "float power" 4
      "float coneangle" 60 "float conedeltaangle" 0)"),
              1 / pi, 1e-4);
  EXPECT_NEAR(irradiance(above + R"(AreaLightSource "diffuse" "float power" 16
      Shape "sphere" "float radius" 0.1)"),
              1 / pi, 1e-3);
  EXPECT_NEAR(irradiance(R"(LightSource "distant" "point to" [0 0 -1] "float illuminance" 3)"), 3,
              1e-4);
  EXPECT_NEAR(irradiance(R"(LightSource "infinite" "float illuminance" 3)"), 3, 1e-4);
  Image sky({8, 8});
  for (int i = 0; i < 64; ++i) sky.pixels()[i] = {grey(i < 32 ? 5 : 9), 1};
  write_image(scratch("sky.exr"), sky);
  EXPECT_NEAR(
      irradiance(R"(LightSource "infinite" "string filename" "sky.exr" "float illuminance" 3)"), 3,
      0.03);
  // Each of two triangles, of area 4 once scaled, gives π.
  EXPECT_NEAR(from_above(R"(AreaLightSource "diffuse" "float power" 3.14159265 Scale 2 1 1)" +
                         square_floor())
                  .g,
              0.25, 1e-4);
}

TEST(PbrtLights, WithAnAlphaOf0ALightIsUnseenButShines) {
  const std::string ball = R"(AreaLightSource "diffuse" Translate 0 0 0.5
      Shape "sphere" "float radius" 0.25 "float alpha" 0)";
  EXPECT_NEAR(irradiance(ball), pi / 4, 0.005);
  EXPECT_NEAR(irradiance(R"(AreaLightSource "diffuse" ReverseOrientation
      Shape "disk" "float height" 0.5 "float radius" 0.5 "float alpha" 0)"),
              pi / 2, 0.02);
  EXPECT_NEAR(irradiance(R"(AreaLightSource "diffuse" ReverseOrientation
      Shape "sphere" "float radius" 5 "float alpha" 0)"),
              pi, 0.04);
  EXPECT_EQ(from_above(R"(Material "mirror")" + square_floor() + R"(Material "diffuse" )" +
                       R"(Film "rgb" )" + ball),
            black);
}

TEST(PbrtLights, ImagesHaveTheirVersionsGamma) {
  write_bytes_image("grey.png", 1, 1, 3, {188, 188, 188});
  EXPECT_NEAR(sky_color("", R"(LightSource "infinite" "string mapname" "grey.png")").g, 188 / 255.0,
              1e-4);
  EXPECT_NEAR(sky_color("", R"(LightSource "infinite" "string filename" "grey.png")").g, 0.503,
              1e-3);
  EXPECT_NEAR(
      from_above(R"(AreaLightSource "diffuse" "string filename" "grey.png")" + square_floor()).g,
      0.503, 1e-3);
}

}  // namespace
}  // namespace lancer::test
