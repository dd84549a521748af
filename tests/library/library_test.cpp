#include <dlfcn.h>
#include <gtest/gtest.h>
#include <lancer/lancer.h>

#include "support/files.h"

namespace lancer::test {
namespace {

Settings tiny() {
  return {
      .mode = Settings::Mode::path, .size = {{9, 9}}, .samples = 4, .depth = 0, .denoise = false};
}

/// A glowing plate with a hole in the middle of the view.
Scene washer() {
  Scene scene;
  scene.add(scene.subtract(
                {scene.box({-9, 0, -9}, {9, 1, 9}), scene.cylinder({0, -1, 0}, {0, 2, 0}, 1.5)}),
            {.emission = {2, 0.5, 0}});
  scene.add_light({0, -5, 0}, {1, 1, 1});
  scene.set_camera({0, -8, 0}, {0, 0, 0});
  return scene;
}

TEST(Library, RendersAndInspectsWhatWasBuilt) {
  const Scene scene = washer();
  const Picture picture = scene.render(tiny());
  ASSERT_EQ(picture.values().size(), 4 * 81);
  EXPECT_NEAR(picture.values()[0], 2, 1e-5);
  EXPECT_NEAR(picture.values()[1], 0.5, 1e-5);
  EXPECT_LT(picture.values()[160], 1);
  EXPECT_EQ(scene.inspect(0, 0, tiny()).color[0], picture.values()[0]);
}

TEST(Library, RendersOnAGpu) {
  ASSERT_NE(dlopen(LANCER_SIMULATOR, RTLD_NOW), nullptr);
  Settings settings = tiny();
  settings.plain = true;
  settings.device = "cuda";
  const Picture picture = washer().render(settings);
  EXPECT_NEAR(picture.values()[0], 2, 1e-5);
  EXPECT_EQ(picture.warning(), "");
  settings.device = "cuda:5";
  EXPECT_THROW(washer().render(settings), std::runtime_error);
}

TEST(Library, ACopyChangesOnItsOwn) {
  const Scene scene = washer();
  Scene copy = scene;
  copy.add(copy.sphere({0, -1, 0}, 1), {.emission = {0, 0, 7}});
  EXPECT_NEAR(copy.inspect(4, 4, tiny()).color[2], 7, 1e-5);
  EXPECT_LT(scene.inspect(4, 4, tiny()).color[2], 1);
}

TEST(Library, ReportsProgressAndCancels) {
  Settings endless = tiny();
  endless.samples = 16'000'000;
  int calls = 0;
  EXPECT_FALSE(washer().render(endless, [&](double) { return ++calls < 3; }).is_complete());
  double last = 0;
  EXPECT_TRUE(
      washer().render(tiny(), [&](double done) { return (last = done) >= 0; }).is_complete());
  EXPECT_EQ(last, 1);
}

TEST(Library, ThrowsWithTheCause) {
  const auto cause = [](const auto& act) -> std::string {
    try {
      act();
    } catch (const std::runtime_error& failure) {
      return failure.what();
    }
    return "";
  };
  const auto broken = write_text("broken.scn", "<Scene>\n<Sphere radius='x'/></Scene>");
  EXPECT_NE(cause([&] { Scene::load(broken); }).find("broken.scn:2:"), std::string::npos);
  EXPECT_NE(cause([] { Scene().sphere({}, -1); }).find("size"), std::string::npos);
  EXPECT_NE(cause([] { washer().render({.samples = 0}); }).find("samples"), std::string::npos);
}

}  // namespace
}  // namespace lancer::test
