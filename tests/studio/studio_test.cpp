#include "image/read.h"
#include "support/models.h"

namespace lancer::test {
namespace {

/// A scene that asks for the studio is staged as a model file is.
scene::Description model_of(Text body) {
  return load("<Studio/><Render mode='path' srgb='true' viewTransform='neutral'/>" + body);
}

/// What is left is a ball of radius 1 at the origin, in a box that is far larger.
std::string loose_ball(Text inside = "") {
  return subtract(inside + sphere(20, {5, 3, -9}) + subtract(sphere(50, {}) + sphere(1, {})));
}

Bounds covered_pixels(const Image& depth) {
  Bounds covered;
  for (int y = 0; y < depth.height(); ++y) {
    for (int x = 0; x < depth.width(); ++x) {
      if (depth.at(x, y).rgb.r > 0) covered = merge(covered, Vec3{x + 0.5, y + 0.5, 0});
    }
  }
  return covered;
}

Options bare_depth(int width, int height) {
  Options options = sized(width, height, Shading::depth);
  options.no_studio = true;
  return options;
}

TEST(Studio, FramesWhatIsReallyThereTightlyAndInTheMiddle) {
  for (Text body : {loose_ball(), box({30, 1, 2}, {100, 0, 7}),
                    cube_mesh(at({0, 0, 9}, turn({1, 2, 3}, 40)))}) {
    for (const bool orthographic : {false, true}) {
      Options options = bare_depth(200, 150);
      options.view.orthographic = orthographic;
      const Bounds covered = covered_pixels(picture_of(model_of(body), options));
      EXPECT_NEAR(std::max(covered.size().x / 200, covered.size().y / 150), 0.85, 0.02) << body;
      EXPECT_TRUE(is_near(covered.center(), {100, 75, 0}, 3)) << body;
    }
  }
}

TEST(Studio, ASolidAndItsMeshGetTheSameView) {
  const auto eye = [](Text body) {
    return job::Renderer(model_of(body), {}).setup().view.world_from_camera.origin;
  };
  EXPECT_TRUE(
      is_near(eye(intersect(box(splat(1), {}) + sphere(9, {1, 2, 3}))), eye(cube_mesh()), 1e-3));
}

TEST(Studio, NamedViewsLookAlongTheAxesOfEitherUp) {
  const auto axes = [](Vec3 side, Vec3 up) {
    Options options;
    options.view.side = side;
    options.view.up = up;
    return job::Renderer(model_of(sphere(1, {}) + camera({9, 9, 9}, {})), options)
        .setup()
        .view.world_from_camera;
  };
  EXPECT_TRUE(is_near(axes({0, -1, 0}, {0, 0, 1}).z, {0, -1, 0}));
  EXPECT_TRUE(is_near(axes({0, -1, 0}, {0, 1, 0}).z, {0, 0, 1}));
  EXPECT_TRUE(is_near(axes({1, 0, 0}, {0, 1, 0}).z, {1, 0, 0}));
  for (const double height : {1.0, -1.0})
    EXPECT_TRUE(is_near(axes({0, 0, height}, {0, 0, 1}).x, {1, 0, 0}));
}

TEST(Studio, TheFloorIsUnderTheLowestPointAndAbsentFromBelow) {
  const scene::Description model = model_of(loose_ball());
  Options options = sized(1, 1, Shading::depth);
  const auto depth = [&](Vec3 from, Vec3 to) {
    options.view.eye = from;
    options.view.target = to;
    return picture_of(model, options).at(0, 0).rgb.r;
  };
  EXPECT_NEAR(depth({4, 0, 5}, {4, 0, 0}), 6, 1e-3);
  EXPECT_NEAR(depth({0, 0, -5}, {}), 4, 1e-6);
}

TEST(Studio, TheOpenFloorIsTheColourOfTheBackdrop) {
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    Options options = unbiased(2048, 2);
    options.mode = mode;
    options.view = {ImageSize{1, 2}, Vec3{0, -1000, 5}, Vec3{0, -2000, 5}};
    const Image image = picture_of(model_of(sphere(1, {})), options);
    EXPECT_GT(image.at(0, 0).rgb.g, 0.6);
    EXPECT_TRUE(is_near(image.at(0, 1).rgb, image.at(0, 0).rgb, 0.004));
  }
}

TEST(Studio, ItsSoftboxIsTheSameHoweverItIsSampled) {
  const scene::Description model = model_of(sphere(1, {}, surface(white, 0.5, 0.5)));
  Options options = unbiased(2048, 8);
  const Rgb both = mean_of(picture_of(model, options));
  for (const kernel::Strategy strategy : {kernel::Strategy::lights, kernel::Strategy::materials}) {
    options.strategy = strategy;
    EXPECT_TRUE(is_near(mean_of(picture_of(model, options)), both, 0.01));
  }
}

TEST(Studio, OnlyALightTurnsItOffAndNoStudioKeepsTheView) {
  const auto has_floor = [](Text more, const Options& options = {}) {
    return job::Renderer(model_of(sphere(1, {}) + more), options).setup().geometry().floor !=
           kernel::none;
  };
  EXPECT_TRUE(has_floor(sphere(1, {3, 0, 0}, glow(white))));
  EXPECT_FALSE(has_floor(lamp({0, 0, 9})));
  EXPECT_FALSE(has_floor("", {.no_studio = true}));
  const scene::Description model = model_of(loose_ball());
  EXPECT_EQ(job::Renderer(model, {}).setup().view,
            job::Renderer(model, {.no_studio = true}).setup().view);
  Options dark = unbiased(4, 8);
  dark.no_studio = true;
  EXPECT_EQ(mean_of(picture_of(model, dark)), black);
}

TEST(Studio, LightsInRealUnitsDoNotBurnThePictureOut) {
  const auto shown = [](float level) {
    const job::Renderer renderer(model_of(sphere(1, {}) + sun({0, 1, -1}, grey(level))),
                                 unbiased(4, 9));
    return displayed(renderer.setup().view_transform, rendered(renderer).image.at(4, 4).rgb).g;
  };
  EXPECT_LT(shown(30'000), 0.99);
  EXPECT_NEAR(shown(30'000), shown(1.5), 1e-3);
}

TEST(Studio, AChosenEnvironmentIsUprightForTheModel) {
  const auto sky =
      write_bytes_image("sky.png", 1, 4, 3, {255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255});
  const scene::Description model =
      load_file(write_text("cube.obj", cube_obj()), {.environment = sky});
  EXPECT_TRUE(is_near(seen_in(model, {5, 0, 0}, {6, 9, 0}, unbiased(1)), red));
  EXPECT_TRUE(is_near(seen_in(model, {5, 0, 0}, {6, -9, 0}, unbiased(1)), blue));
}

TEST(Transparency, OnlyTheFloorsPixelsChangeAndTheShadowIsBlack) {
  const scene::Description model = model_of(sphere(1, {}, matte(red)));
  Options options = unbiased(256);
  options.view = {ImageSize{64, 48}, Vec3{0, -9, 5}, Vec3{}};
  const Image opaque = picture_of(model, options);
  options.transparent = true;
  const Image floored = picture_of(model, options);
  options.no_studio = true;
  const Image bare = picture_of(model, options);
  float darkest = 0;
  int covered = 0;
  for (size_t i = 0; i < bare.pixels().size(); ++i) {
    const Rgba pixel = floored.pixels()[i];
    EXPECT_GE(pixel.alpha, bare.pixels()[i].alpha - 1e-6);
    if (bare.pixels()[i].alpha == 1) {
      EXPECT_EQ(pixel, opaque.pixels()[i]);
      ++covered;
    } else if (bare.pixels()[i].alpha == 0) {
      EXPECT_EQ(pixel.rgb, black);
      darkest = std::max(darkest, pixel.alpha);
    }
  }
  EXPECT_GT(covered, 60);
  EXPECT_GT(darkest, 0.3);
  EXPECT_EQ(floored.at(0, 0).alpha, 0);
  EXPECT_LT(floored.at(10, 10).alpha, 0.01);
}

TEST(Transparency, AVeilKeepsItsOwnColourAndAlphaInAPng) {
  const std::string veil =
      "<BackgroundColor green='1'/>" + camera({0, 0, 5}, {}) +
      tag("Plane", "", tag("Material", "alpha='0.25'", rgb("EmissiveColor", red)));
  Options options = sized(2, 2);
  write_image(scratch("opaque.png"), picture(veil, options));
  EXPECT_FALSE(read_bitmap(scratch("opaque.png")).has_alpha);
  options.transparent = true;
  write_image(scratch("veil.png"), picture(veil, options), {}, {}, Alpha::kept);
  const Bitmap written = read_bitmap(scratch("veil.png"));
  EXPECT_EQ(std::vector(written.bytes.begin(), written.bytes.begin() + 4),
            (std::vector<uint8_t>{255, 0, 0, 64}));
}

TEST(Outlines, InkSilhouettesCreasesAndStepsButNotCurves) {
  const std::string scene =
      "<BackgroundColor red='1' green='1' blue='1'/>" + ambient() +
      camera({0, 0, 9}, {}, "orthographicHeight='4' xResolution='200' yResolution='100'") +
      node(matte(white) + sphere(1, {-2.5, 0, 0}) + box({3, 3, 1}, {2, 0, 0}) +
           box(splat(1), {2, 0, 0.5}));
  const Image image = picture(scene, {.outlines = true});
  const auto is_inked = [&](double x) {
    const auto column = static_cast<int>(100 + 25 * x);
    return std::min(image.at(column - 1, 50).rgb.r, image.at(column, 50).rgb.r) < 0.5;
  };
  for (const double edge : {-3.5, -1.5, 0.5, 1.5, 2.5, 3.5}) EXPECT_TRUE(is_inked(edge)) << edge;
  for (const double clear : {-3.2, -2.5, -0.5, 1.0, 2.0}) EXPECT_FALSE(is_inked(clear)) << clear;
}

TEST(Restyling, ChangesEverythingOrOneColourAndNamesTheColoursThatThereAre) {
  using scene::PartQuery;
  using scene::Preset;
  const auto path = write_text(
      "two.csg",
      "color([1, 0, 0, 1]) { cube(size = [1, 1, 1], center = false); }\nsphere(r = 1);\n");
  const scene::Description scene =
      load_file(path, {.shot = {.restylings = {{PartQuery{.color = red}, Preset::metal},
                                               {{}, Preset::glass, blue}}}});
  EXPECT_EQ(scene.materials[{1}].metallic, 1);
  EXPECT_TRUE(is_near(scene.materials[{1}].diffuse, 0.9F * red));  // No metal reflects more.
  const scene::Material& rest = scene.materials[scene::Description::default_material];
  EXPECT_EQ(rest.transparent, white);
  EXPECT_GT(rest.diffuse.b, 2 * rest.diffuse.r);
  EXPECT_TRUE(
      mentions(complaints_about(
                   path, {.shot = {.restylings = {{PartQuery{.color = green}, Preset::matte}}}}),
               "no part has the colour #00ff00; there are #f5b838, #ff0000"));
}

}  // namespace
}  // namespace lancer::test
