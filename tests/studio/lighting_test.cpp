#include <fmt/format.h>

#include "formats/shot/style.h"
#include "scene/sky.h"
#include "support/models.h"

namespace lancer::test {
namespace {

scene::Description design(Text csg, const LoadOptions& options = {}) {
  return load_file(write_text("design.csg", csg), options);
}

std::string painted(Rgb color, Text inside) {
  return fmt::format("color([{}, {}, {}, 1]) {{ {} }}", color.r, color.g, color.b, inside);
}

constexpr const char* cube = "cube(size = [10, 10, 10], center = true);";

/// As displayed, with the lights arranged around the model's own view.
Rgb shown_at(const scene::Description& model, Vec3 point, Options options = unbiased(512, 2)) {
  scene::View view = job::Renderer(model, options).setup().view;
  view.camera.field_of_view = 1e-3;
  view.world_from_camera = look_at(view.world_from_camera.origin, point, {0, 0, 1});
  options.roaming_view = view;
  const job::Rendering rendering = rendered(model, options);
  return displayed(rendering.view_transform, mean_of(rendering.image));
}

TEST(StudioLight, ACubesThreeFacesHaveThreeTonesInEveryRig) {
  for (const auto& [word, rig] : rig_words) {
    const scene::Description model =
        design(painted({0.2F, 0.45F, 0.7F}, cube), {.shot = {.lighting = rig}});
    std::array tones{average(shown_at(model, {0, 0, 5})), average(shown_at(model, {0, -5, 0})),
                     average(shown_at(model, {5, 0, 0}))};
    std::ranges::sort(tones);
    const float step = rig == scene::LightRig::studio ? 1.1F : 1.04F;
    EXPECT_GT(tones[1], step * tones[0]) << word;
    EXPECT_GT(tones[2], step * tones[1]) << word;
  }
}

TEST(StudioLight, APocketShowsInPureWhite) {
  const scene::Description model = design(
      painted(white, std::string("difference() {") + cube + "cylinder(h = 9, r1 = 2, r2 = 2); }"),
      {.shot = {.framing = {.orbit = scene::Orbit{0.6, 1.35}}}});
  EXPECT_LT(average(shown_at(model, {0, 0, 0})), 0.85 * average(shown_at(model, {3.5, 3.5, 5})));
}

TEST(StudioLight, AHalfTurnOfTheLightsSwapsTheLitSide) {
  const auto left_over_right = [](double angle) {
    const scene::Description model =
        design(painted(grey(0.5F), "sphere(r = 5);"),
               {.shot = {.framing = {.orbit = scene::Orbit{}}, .light_angle = angle}});
    return average(shown_at(model, {-4, -2, 2})) / average(shown_at(model, {4, -2, 2}));
  };
  EXPECT_GT(left_over_right(0), 1.2);
  EXPECT_LT(left_over_right(pi), 1 / 1.2);
}

std::filesystem::path even_sky(float level) {
  Image sky({4, 2});
  std::ranges::fill(sky.pixels(), Rgba{grey(level), 1});
  write_image(scratch("even.pfm"), sky);
  return scratch("even.pfm");
}

TEST(StudioLight, AnEvenSkyIsMeteredAtItsRadiance) {
  const scene::MeteredSky sky = scene::metered(read_texture(even_sky(7)));
  EXPECT_TRUE(is_near(sky.on_floor, grey(7), 1e-4));
  EXPECT_NEAR(sky.level, 7, 0.02);
}

TEST(StudioLight, AGreyTopIsShownAsItsOwnGreyUnderASkyOfAnyStrength) {
  constexpr scene::Orbit from_above{0, 1.4};  // Where the coat reflects least.
  for (const float level : {1e-3F, 1.0F, 4e3F}) {
    const scene::Description model =
        design(painted(grey(0.5F), cube),
               {.shot = {.framing = {.orbit = from_above}}, .environment = even_sky(level)});
    EXPECT_TRUE(is_near(shown_at(model, {0, 0, 5}), grey(0.5F), 0.02)) << level;
  }
}

TEST(StudioLight, AModelsOwnLightsAddToItAndAreAloneWithoutIt) {
  const auto lit = [](float level, bool no_studio) {
    scene::Description model = design(painted(grey(0.5F), cube));
    model.add({model.lights.add({.kind = scene::LightKind::directional, .color = level * red})});
    Options options = unbiased(512, 2);
    options.no_studio = no_studio;
    return shown_at(model, {0, 0, 5}, options);
  };
  const Rgb plain = shown_at(design(painted(grey(0.5F), cube)), {0, 0, 5});
  EXPECT_TRUE(is_near(lit(1e-6F, false), plain, 0.01));
  const Rgb glaring = lit(1e5F, false);
  EXPECT_GT(glaring.r, 1.15 * glaring.g);
  EXPECT_GT(glaring.g, 0.8 * plain.g);
  EXPECT_EQ(lit(1, true).g, 0);
}

TEST(StudioLight, TheBackdropIsShownAsTheColourThatWasAskedFor) {
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    for (const Rgb color : {white, black, Rgb{0.2F, 0.4F, 0.6F}, Rgb{0.97F, 0.9F, 0.8F}}) {
      const scene::Description model =
          design("sphere(r = 1);", {.shot = {.framing = {.zoom = 0.03}, .backdrop = color}});
      Options options = unbiased(256, 6);
      options.mode = mode;
      const job::Rendering rendering = rendered(model, options);
      // Over the horizon, and on the floor.
      for (const int y : {0, 5})
        EXPECT_TRUE(is_near(displayed(rendering.view_transform, rendering.image.at(0, y).rgb),
                            color, 3.0 / 255));
    }
  }
}

TEST(StudioLight, ASectionLeavesTheFloorAndItsShadows) {
  const scene::Description model = design(cube);
  Options options = sized(1, 1, Shading::depth);
  options.section = {{.normal = {1, 0, 0}}};
  options.view.eye = {3, 0, 20};
  options.view.target = {3, 0, 0};
  EXPECT_NEAR(picture_of(model, options).at(0, 0).rgb.r, 25, 2e-3);
  Options cut = unbiased(512, 2);
  cut.section = options.section;
  const scene::Description half = design(
      "multmatrix([[1,0,0,-5],[0,1,0,-5],[0,0,1,-5],[0,0,0,1]]) { cube(size = [5, 10, 10]); }");
  for (const Vec3 point : {Vec3{1, 0, -5}, Vec3{0, 0, -3}})
    EXPECT_TRUE(is_near(shown_at(model, point, cut), shown_at(half, point), 0.02));
}

TEST(ViewTransform, LightShownAsIsTheInverseOfDisplayed) {
  for (const Tone tone : {Tone::linear, Tone::srgb, Tone::neutral}) {
    for (const Rgb color : {black, grey(0.1F), Rgb{0.8F, 0.1F, 0}, Rgb{0.97F, 0.9F, 0.8F}})
      EXPECT_TRUE(is_near(displayed({tone, 3}, light_shown_as({tone, 3}, color)), color, 1e-3));
  }
}

}  // namespace
}  // namespace lancer::test
