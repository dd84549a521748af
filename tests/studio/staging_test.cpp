#include "base/error.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

bool is_covered(Rgb depth) { return depth.r > 0; }

TEST(Stage, ASceneWithoutACameraIsFramedWhole) {
  for (const auto [width, height] : {std::pair{80, 60}, std::pair{30, 90}}) {
    const Image depth =
        picture(box({4, 1, 2}, {100, -50, 7}), sized(width, height, Shading::depth));
    for (int x = 0; x < width; ++x)
      EXPECT_EQ(depth.at(x, 0).rgb.r + depth.at(x, height - 1).rgb.r, 0);
    for (int y = 0; y < height; ++y)
      EXPECT_EQ(depth.at(0, y).rgb.r + depth.at(width - 1, y).rgb.r, 0);
    EXPECT_GT(count_pixels(depth, is_covered), square(std::min(width, height)) / 4);
  }
}

TEST(Stage, FramingFollowsWhatIsLeftOfABoolean) {
  const Options depth = sized(40, 30, Shading::depth);
  const Image whole = picture(box({1, 1, 1}, {}), depth);
  EXPECT_EQ(
      differing(picture(intersect(box({100, 1, 1}, {}) + box({1, 100, 1}, {})), depth), whole), 0);
  EXPECT_EQ(
      differing(picture(subtract(box({100, 1, 1}, {49.5, 0, 0}) + box({200, 3, 3}, {100.5, 0, 0})),
                        depth),
                whole),
      0);
}

TEST(Stage, OnlyASceneWithNoLightAndNoEmitterGetsTheStudio) {
  const std::string ball = sphere(1, {});
  EXPECT_GT(seen(ball, {0, -5, 0}, {}).g, 0.5);
  EXPECT_EQ(seen(ball + ambient(black), {0, -5, 0}, {}), black);
  EXPECT_EQ(seen(ball + sphere(1, {9, 9, 9}, glow(white)), {0, -5, 0}, {}), black);
  EXPECT_EQ(distance_seen(ball, {0, -5, 0}, {0, -4, -1}), 0) << "there is no floor";
}

TEST(Stage, NodesCarryLightsAndTheCamera) {
  const std::string rig =
      node(at({0, 0, 4}) + lamp({3, 0, 0}) + "<Camera xResolution='1' yResolution='1'/>");
  EXPECT_TRUE(is_near(picture(floor_at(0, matte(white)) + rig).at(0, 0).rgb, grey(0.8F)));
}

TEST(Stage, MovingOnlyTheEyeKeepsTheTarget) {
  Options options = sized(1, 1, Shading::depth);
  options.view.eye = Vec3{1, 2, 13};
  const std::string scene = sphere(1, {1, 2, 3}) + camera({9, 0, 0}, {1, 2, 3});
  EXPECT_NEAR(picture(scene, options).at(0, 0).rgb.r, 9, 1e-5);
  options.view.target = options.view.eye;
  EXPECT_THROW(picture(scene, options), Error);
}

}  // namespace
}  // namespace lancer::test
