#include <QSlider>

#include "fixture.h"

namespace lancer::test {
namespace {

void show_both(Driver& viewer, const QString& shading, int tessellation) {
  viewer.key("2");
  viewer.resize_panes({642, 240});
  viewer.choose("OpenGL shading", shading);
  viewer.find<QSlider>("Tessellation").setValue(tessellation);
}

/// The share of pixels that are over 3 levels apart. Edges of facets and of texels account for
/// some.
double disagreement(Driver& viewer) {
  viewer.settle();
  return static_cast<double>(differing(viewer.rasterised(), viewer.traced(), 3)) / (320 * 240);
}

double disagreement_on(Text body, const Options& options = {}) {
  Driver viewer = viewing(body, options);
  show_both(viewer, "Per pixel", 128);
  return disagreement(viewer);
}

std::string shiny(Rgb color, Text more = "") {
  return matte(color, rgb("SpecularColor", grey(0.5F), "exponent='20'") + more);
}

/// Every kind of shape, none of which shadows another from a light at the eye.
std::string still_life() {
  write_bytes_image("viewer/tiles.png", 2, 2, 4,
                    {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 0, 255, 255, 255, 255});
  const auto skin = [](Text mode) {
    return shiny({0.9F, 0.7F, 0.5F}, "<Texture file='tiles.png' scale='0.5' mode='" + mode + "'/>");
  };
  return ambient(grey(0.15F)) +
         lamp(eye, "", "<Attenuation constant='0.5' linear='0.02' quadratic='0.004'/>") +
         tag("Plane", "", matte(white, "<Texture file='tiles.png' scale='40'/>")) +
         sphere(1, {-3, 0, 1}, skin("MODULATE")) +
         tag("Box", "width='1.5'",
             at({-0.7, 0, 0.8}, turn({1, 1, 1}, 40) + xyz("scale", {-1, 1, 1.3})) + skin("BLEND")) +
         tag("Cylinder", "bottomRadius='0.8' topRadius='0.3' height='1.5'",
             at({1.3, 0, 0}) + skin("REPLACE")) +
         tag("Torus", "radius='0.7'", at({3.3, 0, 1}, turn({1, 0, 0}, 50)) + skin("BLEND")) +
         tag("Disk", "innerRadius='0.4'",
             at({-2, 1, 3}, turn({1, 0, 0}, -70)) + shiny(red) +
                 tag("BackMaterial", "", rgb("DiffuseColor", green))) +
         cube_mesh(at({1, 1, 3}, turn({0, 1, 1}, 30)) + shiny(blue)) +
         subtract(skin("MODULATE") + box(splat(1.4), {0, -3, 0.7}) +
                  sphere(0.9, {0, -3, 0.7}, shiny(green)));
}

TEST(Preview, AgreesWithTheTracerWhereThereAreNoShadowsOrMirrors) {
  const std::string scene = camera(eye, ball_center) + still_life();
  for (const char* more : {"", "<LightModel localViewer='false' twoSided='false'/>",
                           "<Fog start='5' end='14'><Color red='0.6' blue='0.9'/></Fog>",
                           "<Fog type='exp' density='0.08'><Color green='0.6'/></Fog>",
                           "<Fog type='exp2' density='0.1'><Color red='1'/></Fog>"}) {
    EXPECT_LT(disagreement_on(scene + more), 0.005) << more;
  }
}

TEST(Preview, AgreesUnderAnOrthographicCameraAndASection) {
  const std::string scene = camera({0, -9, 4}, ball_center, "orthographicHeight='5'") +
                            sun({0, 9, -3}) + sphere(1, ball_center, shiny(red)) +
                            floor_at(0, matte(white));
  EXPECT_LT(disagreement_on(scene), 0.005);
  EXPECT_LT(disagreement_on(scene, {.section = compile::Section{{0, -1, 0}, 0.5}}), 0.005);
}

TEST(Preview, BlendsFromBackToFront) {
  const auto veil = [](Rgb color) {
    return matte(color, rgb("TransparentColor", {0.3F, 0.5F, 0.7F}));
  };
  EXPECT_LT(
      disagreement_on(
          camera(eye, ball_center) + ambient() +
              "<Fog type='exp' density='0.05'><Color red='1'/></Fog>" + floor_at(-3, matte(white)) +
              sphere(1, {0.3, -3, 2}, veil(red)) + box(splat(2), {0, 3, 0}, veil(blue)) +
              subtract(veil(green) + sphere(1, {-0.5, 0, 1}) + sphere(0.6, {-0.5, 0, 1})),
          {.depth = 9}),
      0.005);
}

TEST(Preview, PlanarShadowsFallWhereTracedOnesDo) {
  const std::string things = camera(eye, ball_center) + ambient(grey(0.1F)) +
                             sphere(0.8, {-2, 0, 1}) + sphere(1, {0, 0, -2}) +
                             intersect(box(splat(1.4), {2, 0, 1.2}) + sphere(0.9, {2, 0, 1.2})) +
                             sphere(0.5, {0, -1, 9});
  const std::string lights =
      lamp({0, -1, 5}, "", rgb("Color", {0.6F, 0.3F, 0})) + sun({0.1, -0.6, -1}, {0, 0.3F, 0.6F});
  const std::string plane = floor_at(0, matte(white));
  const std::string slab =
      tag("Triangle", "", xyz("A", {-20, -6, 0}) + xyz("B", {20, -6, 0}) + xyz("C", {0, 30, 0}));
  for (Text ground : {plane, slab}) {
    Driver viewer = viewing(things + lights + ground);
    show_both(viewer, "Per pixel", 64);
    EXPECT_LT(disagreement(viewer), 0.005);
    viewer.push("Planar shadows");
    EXPECT_GT(disagreement(viewer), 0.03);
  }
}

TEST(Preview, ASpotVanishesOnACoarseWallUnlessLitPerPixel) {
  Driver viewer =
      viewing(camera({0, 0, 6}, {}) + tag("Plane", "width='6' height='6'", matte(white)) +
              tag("SpotLight", "cutoff='25deg' exponent='8'",
                  xyz("Position", {0, 0, 3}) + xyz("Direction", {0, 0, -1})));
  const auto middle = [&] { return viewer.rasterised().at(160, 120).rgb; };
  show_both(viewer, "Gouraud", 1);
  EXPECT_EQ(middle(), black);
  viewer.choose("OpenGL shading", "Per pixel");
  EXPECT_LT(disagreement(viewer), 0.005);
  viewer.choose("OpenGL shading", "Gouraud");
  viewer.find<QSlider>("Tessellation").setValue(64);
  EXPECT_TRUE(is_near(middle(), white, 0.01));

  // Of 2 × 2 flat facets, only the one whose last corner is the centre is lit, and it evenly.
  viewer.find<QSlider>("Tessellation").setValue(2);
  viewer.choose("OpenGL shading", "Flat");
  const Image& flat = viewer.rasterised();
  EXPECT_TRUE(is_near(color_at(flat, viewer.where({-2, -2, 0})), white));
  EXPECT_EQ(color_at(flat, viewer.where({0.2, 0.2, 0})), black);
}

TEST(Preview, BakesPatternsAndLeavesOutVolumes) {
  const std::string floor =
      tag("Plane", "", "<Material><Texture type='checker' space='uv' scale='20'/></Material>");
  const std::string clear_air = sphere(1, ball_center, "<Material><Medium/></Material>");
  EXPECT_LT(disagreement_on(camera({9, 0, 9}, {10, 1, 0}) + ambient() + floor +
                                node(at({10, 1, 0}) + clear_air),
                            {.mode = scene::Mode::classic}),
            0.05);
}

}  // namespace
}  // namespace lancer::test
