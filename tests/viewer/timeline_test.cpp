#include <QSlider>

#include "fixture.h"
#include "support/gltf_writer.h"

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

TEST(Timeline, ScrubsAGltfAnimation) {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<float>("SCALAR", {0, 2});
  gltf.numbers<float>("VEC3", {0, 0, 0, 4, 0, 0});
  const auto file = gltf.write(
      R"("meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0}}]}],
         "materials": [{"emissiveFactor": [0, 1, 0], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}],
         "cameras": [{"perspective": {"yfov": 1, "znear": 0.1}}],
         "nodes": [{"mesh": 0}, {"camera": 0, "translation": [2, 0, 6]}],
         "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                         "samplers": [{"input": 1, "output": 2}]}])");
  Driver viewer(file, {320, 240}, {.mode = scene::Mode::classic, .no_studio = true});
  auto& slider = viewer.find<QSlider>("Frame");
  EXPECT_EQ(slider.maximum(), 50);
  slider.setValue(25);
  EXPECT_TRUE(is_near(traced_at(viewer, {2.5, 0.4, 0}), green));
  EXPECT_EQ(traced_at(viewer, {0.5, 0.4, 0}), black);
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
