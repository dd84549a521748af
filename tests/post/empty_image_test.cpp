#include "post/empty_image.h"

#include "cli/shell.h"
#include "support/models.h"

namespace lancer::test {
namespace {

std::string cause_of(const scene::Description& description, Options options) {
  options.view.size = {24, 18};
  options.samples = 1;
  options.no_denoise = true;
  const job::Renderer renderer(description, options);
  return post::diagnose_empty_image(renderer.setup(), rendered(renderer).image).value_or("");
}

class Blank : public testing::TestWithParam<scene::Mode> {
 protected:
  static std::string cause(Text body, Options options = {}) {
    options.mode = GetParam();
    return cause_of(load(camera({0, -5, 0}, {}) + body), options);
  }
};

TEST_P(Blank, AnEmptyPictureSaysWhy) {
  EXPECT_TRUE(mentions(cause(""), "the scene has no shape"));
  EXPECT_TRUE(mentions(cause(subtract(sphere(1, {}) + sphere(2, {}))), "the picture is empty"));
  EXPECT_TRUE(
      mentions(cause(sphere(1, {0, -9, 0}) + "<BackgroundColor red='1'/>"), "behind the camera"));
  EXPECT_TRUE(mentions(cause(sphere(1, {50, 0, 0})), "nothing is in view"));
}

TEST_P(Blank, ABlackPictureSaysWhy) {
  const std::string ball = sphere(1, {});
  const std::string light = lamp({0, -20, 0});
  for (const std::string& solid :
       {sphere(9, {}), subtract(box(splat(19), {}) + sphere(1, {9, 9, 9})),
        cube_mesh(at({0, -5, 0}))})
    EXPECT_TRUE(mentions(cause(solid + light), "the camera is inside a solid"));
  EXPECT_TRUE(mentions(cause(ball + lamp({})), "no light reaches"));
  EXPECT_TRUE(mentions(cause(ball, {.no_studio = true}), "has no light"));
  EXPECT_TRUE(mentions(cause(sphere(1, {}, matte(black)) + light), "black material"));
  EXPECT_TRUE(mentions(cause(ball + light, {.depth = 0}), "depth of 0"));
  EXPECT_TRUE(mentions(cause(ball + ambient(grey(1e-6F))), "too faint"));
}

TEST_P(Blank, APictureOfSomethingSaysNothing) {
  EXPECT_EQ(cause(sphere(1, {})), "");
  EXPECT_EQ(cause(sphere(9, {}) + lamp({1, 1, 1})), "") << "a room";
  EXPECT_EQ(cause(box({99, 1, 99}, {}, glow(red))), "") << "a wall of one colour";
  const std::string smoke = tag("Material", "", tag("Medium", "", rgb("ScatteringColor", white)));
  EXPECT_EQ(cause(sphere(1, {}, smoke) + "<BackgroundColor red='1'/>"), "") << "only smoke";
}

INSTANTIATE_TEST_SUITE_P(Modes, Blank, testing::Values(scene::Mode::classic, scene::Mode::path));

TEST_F(Cli, AModelThatIsOutOfViewIsWrittenWithAWarning) {
  write_text("cli/cube.obj", cube_obj());
  const Outcome outcome =
      run("lancer render cube.obj --mode classic --size 8x8 --eye 3,1,0 --target 9,0,0");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(
      mentions(outcome.errors, "lancer: warning: the picture is empty: nothing is in view"));
}

}  // namespace
}  // namespace lancer::test
