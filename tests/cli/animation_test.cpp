#include "cli/long_render.h"
#include "support/gltf_writer.h"

namespace lancer::test {
namespace {

const char* const small = "xResolution='48' yResolution='36'";

class Animation : public LongRender {
 protected:
  static void write_scene(Text name, Text body, Vec3 eye = {0, -8, 2}) {
    write_text("cli/" + name,
               tag("Scene", "", camera(eye, {}, small) + ambient(grey(0.2F)) + body));
  }

  static std::string key(double time, Text inside) {
    return tag("KeyFrame", fmt::format("time='{}'", time), inside);
  }
};

TEST_F(Animation, AModelPlaysWithFramesButRestsOnATurntable) {
  GltfWriter gltf;
  gltf.square();
  gltf.numbers<float>("SCALAR", {0});
  gltf.numbers<float>("VEC3", {0, 0, 2});
  write_text(
      "cli/a.glb",
      read_text(gltf.write(
          R"("meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
         "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                         "samplers": [{"input": 1, "output": 2}]}])")));
  for (const auto& [options, depth] :
       {std::pair{"", 3}, {"--turntable", 5}, {"--turntable --animation 1", 3}}) {
    must_run(
        fmt::format("lancer render a.glb --size 1x1 --shading depth --eye .3,.5,5 --target .3,.5,0 "
                    "--frames 0 -o a.exr {}",
                    options));
    EXPECT_NEAR(image("a-0000.exr").at(0, 0).rgb.r, depth, 1e-2) << options;
  }
}

TEST_F(Animation, FramesAreTheScenesThatTheKeysDescribe) {
  const std::string light = lamp({3, -5, 5});
  write_scene("keyed.scn",
              light + node(key(2, xyz("TranslationKeyFrame", {2, 0, 0})) +
                           key(4, xyz("RotationKeyFrame", {0, 0, 1}, "angle='120deg'")) +
                           box({2, 1, 1}, {}, matte(red))));
  must_run("lancer render keyed.scn --frames 0-5");
  for (const auto& [frame, x, angle] :
       {std::tuple{0, 0.0, 0.0}, {1, 1.0, 30.0}, {3, 2.0, 90.0}, {5, 2.0, 120.0}}) {
    write_scene("still.scn", light + node(at({x, 0, 0}, turn({0, 0, 1}, angle)) +
                                          box({2, 1, 1}, {}, matte(red))));
    must_run("lancer render still.scn");
    EXPECT_EQ(differing(image("still.png"), image(fmt::format("keyed-000{}.png", frame))), 0)
        << frame;
  }
}

TEST_F(Animation, ABlurredRenderResumesAndMerges) {
  write_scene("a.scn",
              lamp({3, -5, 5}) + sphere(1, {}, key(1, xyz("TranslationKeyFrame", {2, 0, 0}))));
  const std::string render = "lancer render a.scn --mode path --no-denoise --shutter 1 ";
  must_run(render + "--samples 7 -o whole.exr");
  must_run(render + "--samples 3 --checkpoint a.exr");
  must_run(render + "--samples 4 --first-sample 3 --checkpoint b.exr");
  must_run("lancer merge a.exr b.exr --no-denoise -o merged.exr");
  EXPECT_TRUE(are_same("merged.exr", "whole.exr"));
  EXPECT_TRUE(mentions(run("lancer render a.scn --mode path --checkpoint a.exr --resume").errors,
                       "--shutter (it was 1, and is not given)"));
  must_run(render + "--samples 7 --checkpoint a.exr --resume -o resumed.exr");
  EXPECT_EQ(differing(image("resumed.exr"), image("whole.exr"), 0), 0);
  EXPECT_TRUE(mentions(run("lancer render ball.scn --shutter 1").errors, "blurs nothing"));
}

TEST_F(Animation, ATurntableShowsEverySide) {
  const std::string balls = sphere(0.5, {1, 0, 0}, glow(red)) + sphere(0.5, {-1, 0, 0}, glow(blue));
  write_scene("pair.scn", balls);
  must_run("lancer render pair.scn --turntable 4 -o 'turn#.png'");
  write_scene("side.scn", balls, {-8, 0, 2});
  must_run("lancer render pair.scn; lancer render side.scn");
  EXPECT_EQ(differing(image("turn0.png"), image("pair.png")), 0);
  EXPECT_EQ(differing(image("turn1.png"), image("side.png")), 0);
  EXPECT_TRUE(has("turn3.png"));
  EXPECT_FALSE(has("turn4.png"));
}

TEST_F(Animation, ResumesAtTheFirstMissingFrame) {
  must_run("lancer render ball.scn --turntable 3; rm ball-0001.png");
  EXPECT_EQ(run("lancer render ball.scn --turntable 3 --resume").out, "Wrote ball-0001.png\n");
  EXPECT_EQ(run("lancer render ball.scn --frames 5-2").code, 2);
}

TEST_F(Animation, ResumingKeepsNoFrameOfAnotherRender) {
  write_bytes_image("cli/skin.png", 1, 1, 3, {255, 0, 0});
  write_scene("skin.scn", sphere(1, {}, matte(white, "<Texture file='skin.png'/>")));
  std::string render = "lancer render skin.scn --turntable 2 --resume";
  const std::string both = "Wrote skin-0000.png\nWrote skin-0001.png\n";
  for (const char* more : {"", " --size 8x8", " --samples 4", " --exposure 1", " --outlines"})
    EXPECT_EQ(run(render += more).out, both) << more;
  write_bytes_image("cli/skin.png", 1, 1, 3, {0, 0, 255});
  EXPECT_EQ(run(render).out, both);
  EXPECT_EQ(run(render + " --threads 1").out, "");
  EXPECT_EQ(run("truncate -s 40 skin-0001.png; " + render).out, "Wrote skin-0001.png\n");
}

}  // namespace
}  // namespace lancer::test
