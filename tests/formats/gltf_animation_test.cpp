#include <fmt/format.h>

#include "scene/animation.h"
#include "support/gltf_writer.h"

namespace lancer::test {
namespace {

std::string square_mesh() {
  return R"("meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0}}]}], )";
}

std::string animation(Text name, int node, Text path, int input, int output,
                      Text interpolation = "LINEAR") {
  return fmt::format(
      R"({{"name": "{}", "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}], "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
      name, node, path, input, output, interpolation);
}

/// A square whose node has keys at 1 and 3 seconds, which are frames 25 and 75.
scene::Description keyed(Text path, Text type, const std::vector<float>& values,
                         Text interpolation = "LINEAR", Text node = "") {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<float>("SCALAR", {1, 3});
  gltf.numbers(type, values);
  return load_file(gltf.write(square_mesh() + R"("nodes": [{"mesh": 0)" + node +
                              R"(}], "animations": [)" +
                              animation("", 0, path, 1, 2, interpolation) + "]"));
}

double height(const scene::Description& scene, std::optional<int> frame, Vec3 at = {0.3, 0.5}) {
  return found_at(scene, at, frame).height;
}

TEST(GltfAnimation, KeysHoldStepBlendOrFollowASpline) {
  const scene::Description linear = keyed("translation", "VEC3", {0, 0, 1, 0, 0, 3});
  EXPECT_EQ(last_key_time(linear), 75);
  EXPECT_NEAR(height(linear, {}), 0, 1e-6);
  for (const auto& [frame, z] : {std::pair{0, 1.0}, {35, 1.4}, {99, 3.0}})
    EXPECT_NEAR(height(linear, frame), z, 1e-6);
  const scene::Description step = keyed("translation", "VEC3", {0, 0, 1, 0, 0, 3}, "STEP");
  EXPECT_NEAR(height(step, 74), 1, 1e-6);
  EXPECT_NEAR(height(step, 75), 3, 1e-6);
  // The values and slopes of t³/9, which a cubic spline must then give exactly.
  const scene::Description spline =
      keyed("translation", "VEC3",
            {9, 9, 9, 0, 0, 1 / 9.0F, 0, 0, 1 / 3.0F, 0, 0, 3, 0, 0, 3, 9, 9, 9}, "CUBICSPLINE");
  EXPECT_NEAR(height(spline, 40), 1.6 * 1.6 * 1.6 / 9, 1e-6);
}

TEST(GltfAnimation, ARotationTurnsEvenlyTheShortWay) {
  // A quarter turn about X, written with the quaternion's other sign.
  const float half = std::sqrt(0.5F);
  const scene::Description scene = keyed("rotation", "VEC4", {0, 0, 0, 1, -half, 0, 0, -half});
  EXPECT_NEAR(height(scene, 35), 0.5 * std::tan(radians(18)), 1e-6);
}

TEST(GltfAnimation, WhatIsScaledToNothingComesAndGoes) {
  const scene::Description scene =
      keyed("scale", "VEC3", {1, 1, 1, 0, 0, 0}, "LINEAR", R"(, "scale": [0, 0, 0])");
  EXPECT_EQ(height(scene, {}), -infinity);
  EXPECT_NEAR(height(scene, 25), 0, 1e-6);
  EXPECT_EQ(height(scene, 75), -infinity);
}

TEST(GltfAnimation, ABrokenChannelIsNamedAndTheModelStillDrawn) {
  EXPECT_NEAR(
      height(keyed("translation", "VEC3", {0, 0, 1}, "LINEAR", R"(, "extensions": [])"), 30), 0,
      1e-6);
  EXPECT_TRUE(mentions(complaints_about(scratch("gltf/written.glb")),
                       "warning: animations[0].samplers[0].output does not have a value for each"));
}

TEST(GltfAnimation, TheViewAndTheFloorKeepStillAndHoldItAll) {
  const scene::Description scene = keyed("translation", "VEC3", {0, 3, 0, 4, -2, 0});
  std::optional<scene::View> first;
  for (const int frame : {25, 50, 75}) {
    Options options = sized(64, 48, Shading::depth);
    options.frame = frame;
    const render::Setup setup = job::Renderer(scene, options).setup();
    EXPECT_EQ(setup.view, first.value_or(setup.view));
    first = setup.view;
    EXPECT_NEAR(setup.geometry().ground.value_or(HalfSpace{}).offset, -2, 1e-3);
    options.no_studio = true;
    EXPECT_GT(count_pixels(picture_of(scene, options), [](Rgb depth) { return depth.r > 0; }), 20);
  }
}

TEST(GltfAnimation, TheFirstPlaysWithThoseThatDoNotClashUnlessOneIsChosen) {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<float>("SCALAR", {0});
  for (const float z : {1.0F, 2.0F}) gltf.numbers<float>("VEC3", {0, 0, z});
  const auto file = gltf.write(
      square_mesh() + R"("nodes": [{"children": [1]}, {"mesh": 0}], "animations": [)" +
      animation("walk", 0, "translation", 1, 2) + ", " + animation("run", 0, "translation", 1, 3) +
      ", " + animation("wave", 1, "translation", 1, 3) + "]");
  EXPECT_NEAR(height(load_file(file), 0), 3, 1e-6);
  EXPECT_NEAR(height(load_file(file, {.animation = "run"}), 0), 2, 1e-6);
  EXPECT_NEAR(
      height(load(sphere(1, {9, 9, 9}) + tag("Mesh", "file='gltf/written.glb'", at({0, 0, 0.5}))),
             0),
      3.5, 1e-6);
}

TEST(GltfAnimation, MorphWeightsComeFromTheMeshTheNodeOrAChannel) {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
  gltf.numbers<float>("VEC3", {0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2});
  gltf.numbers<float>("SCALAR", {0, 1});
  gltf.numbers<float>("SCALAR", {0, 0, 1, 1});
  const scene::Description scene = load_file(gltf.write(
      R"("meshes": [{"weights": [0.25, 0], "primitives": [{"mode": 5, "attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {"POSITION": 2}]}]}],
         "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [0, 1], "translation": [0, 2, 0]}], "animations": [)" +
      animation("", 0, "weights", 3, 4) + "]"));
  EXPECT_NEAR(height(scene, {}), 0.25, 1e-6);
  EXPECT_NEAR(height(scene, 10), 0.4 * (1 + 0.6), 1e-6);
  EXPECT_NEAR(height(scene, 10, {0.3, 2.5}), 0.6, 1e-6);
}

TEST(GltfAnimation, ASkinBelongsToItsNodeAndIgnoresItsPlace) {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<uint8_t>("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
  // The side at x = 0 follows the first joint, and the other side both joints equally.
  gltf.numbers<float>("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
  gltf.numbers<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, -1, 1,
                               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, -3, 1});
  gltf.numbers<float>("SCALAR", {0, 1});
  gltf.numbers<float>("VEC3", {0, 0, 1, 0, 0, 2});
  const scene::Description scene = load_file(gltf.write(
      R"("meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
         "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [2, 3]}, {"joints": [2, 3], "inverseBindMatrices": 3}],
         "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"mesh": 0, "skin": 1},
                   {"translation": [0, 0, 1], "children": [3]}, {"translation": [0, 0, 2]}], "animations": [)" +
      animation("", 2, "translation", 4, 5) + "]"));
  EXPECT_NEAR(height(scene, {}), 1.3, 1e-6);
  EXPECT_NEAR(height(scene, {}, {0.3, 2.5}), 0, 1e-6);
  EXPECT_NEAR(height(scene, 5), 1.5, 1e-6);
  EXPECT_NEAR(height(scene, 5, {0.3, 2.5}), 0.2, 1e-6);
}

}  // namespace
}  // namespace lancer::test
