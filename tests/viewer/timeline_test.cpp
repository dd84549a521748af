#include <QSlider>

#include "fixture.h"

namespace lancer::test {
namespace {

std::string with_green_ball(Text placement) {
  return ball_scene() + node(placement + sphere(0.5, {-2, 0, 0.5}, matte(green)));
}

TEST(Timeline, ScrubsAndPlaysKeyFrames) {
  Driver viewer =
      viewing(with_green_ball(tag("KeyFrame", "time='40'", xyz("TranslationKeyFrame", {0, 0, 2}))));
  auto& slider = viewer.find<QSlider>("Frame");
  EXPECT_EQ(slider.maximum(), 40);
  slider.setValue(19);
  viewer.key(".");
  EXPECT_EQ(differing(viewer.traced(), picture(with_green_ball(at({0, 0, 1})), sized(320, 240))),
            0);
  viewer.key("A");
  Driver::wait_for([&] { return slider.value() < 20; }, "the animation to start again");
}

TEST(Timeline, TurnsTheScene) {
  Driver viewer = viewing(with_green_ball(""));
  viewer.key("T");
  viewer.key("A");
  viewer.find<QSlider>("Frame").setValue(100);
  viewer.settle();
  EXPECT_TRUE(is_near(viewer.pane().view().world_from_camera.origin, {0, -eye.y, eye.z}));
}

}  // namespace
}  // namespace lancer::test
