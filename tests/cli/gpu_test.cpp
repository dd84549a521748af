#include "cli/long_render.h"

namespace lancer::test {
namespace {

class CliOnGpu : public LongRender {
 protected:
  void SetUp() override {
    LongRender::SetUp();
    setenv("SIMULATOR", fs::path(LANCER_SIMULATOR).parent_path().c_str(), 1);
    setenv("TOOLS", fs::path(LANCER_PROGRAM).parent_path().c_str(), 1);
  }

  static Outcome simulate(Text script) {
    return run(R"(export LD_LIBRARY_PATH="$SIMULATOR"; )" + script);
  }

  /// Of the 3,840.
  static int64_t unlike(Text first, Text second) {
    return differing(image(first), image(second), 2);
  }
};

TEST_F(CliOnGpu, ListsDevices) {
  const Outcome two = simulate("SIMULATED_GPUS=2 SIMULATED_CAPABILITY=89 lancer devices");
  EXPECT_TRUE(two.out.starts_with("cpu "));
  EXPECT_TRUE(mentions(two.out, "cuda:1  Simulated GPU 1, 4.0 GB, compute capability 8.9"));
  const Outcome old = simulate("SIMULATED_VERSION=10020 lancer devices");
  EXPECT_EQ(old.code, 0);
  EXPECT_TRUE(mentions(old.out, "none: the NVIDIA driver is too old"));
}

TEST_F(CliOnGpu, TakesTheOneThatIsNamed) {
  const std::string render =
      "SIMULATED_GPUS=2 lancer render glass.scn --samples 4 --plain --stats ";
  EXPECT_TRUE(mentions(simulate(render + "--device cuda:1").out, "Simulated GPU 1"));
  EXPECT_FALSE(mentions(simulate(render).out, "GPU"));
  EXPECT_TRUE(mentions(simulate(render + "--device cuda:2").errors, "no GPU number 2"));
  EXPECT_EQ(simulate(render + "--device opencl").code, 2);
  const Outcome classic = simulate("SIMULATED_GPUS=0 lancer render ball.scn --device cuda");
  EXPECT_EQ(classic.code, 0);
  EXPECT_TRUE(mentions(classic.errors, "classic mode runs on the CPU"));
}

TEST_F(CliOnGpu, WithNoDriverItSaysSoAndWritesNothing) {
  const int64_t before = files();
  const Outcome outcome = run(
      R"(mkdir -p ../broken; : >../broken/libcuda.so.1
         LD_LIBRARY_PATH=../broken lancer render glass.scn --device cuda)");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.errors, "there is no NVIDIA driver"));
  EXPECT_EQ(files(), before);
}

TEST_F(CliOnGpu, CheckpointsMoveBetweenDevicesAndMerge) {
  const Outcome outcome =
      simulate(R"(set -e; render() { lancer render glass.scn --no-denoise "$@"; }
      render --samples 20 -o whole.exr
      render --samples 6 --checkpoint c.exr
      render --samples 13 --checkpoint c.exr --resume --device cuda
      render --samples 20 --checkpoint c.exr --resume -o resumed.exr
      render --samples 9 --checkpoint a.exr --device cuda
      render --samples 11 --first-sample 9 --checkpoint b.exr
      lancer merge a.exr b.exr --no-denoise -o merged.exr)");
  ASSERT_EQ(outcome.code, 0) << outcome.errors;
  EXPECT_LE(unlike("whole.exr", "resumed.exr"), 19);
  EXPECT_LE(unlike("whole.exr", "merged.exr"), 19);
}

TEST_F(CliOnGpu, AnInterruptedRenderResumesToTheSameBits) {
  const Outcome outcome = simulate(R"(export SIMULATED_MEGABYTES=8
      options='glass.scn --plain --device cuda --checkpoint-every 0.02 --checkpoint c.exr'
      "$LANCER" render $options --samples 100000 & until [ -e c.exr ]; do sleep 0.01; done
      kill -TERM $!; wait $!; set -e
      kept=$(lancer merge c.exr --no-denoise -o so-far.png | sed 's/.*with \([0-9]*\).*/\1/')
      lancer render $options --samples $((2 * kept + 16)) --resume -o resumed.exr
      lancer render glass.scn --plain --device cuda --samples $((2 * kept + 16)) -o whole.exr)");
  ASSERT_EQ(outcome.code, 0) << outcome.errors;
  EXPECT_TRUE(are_same("whole.exr", "resumed.exr"));
}

TEST_F(CliOnGpu, AFaultIsToldAndThePictureIsFinished) {
  const Outcome outcome =
      simulate(R"(SIMULATED_FAULT=200 lancer render glass.scn --samples 32 --plain --device cuda)");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(mentions(outcome.errors, "the GPU has failed"));
  must_run("lancer render glass.scn --samples 32 --plain -o cpu.png");
  EXPECT_LE(unlike("glass.png", "cpu.png"), 19);
}

/// It runs in a process of its own, so an array that was left on the host would crash it.
TEST_F(CliOnGpu, TheTrialPassesOnlyAGpuThatGivesTheCpusPicture) {
  setenv("EXAMPLES", LANCER_SOURCE "/examples", 1);
  must_run(R"(set -e; for name in beams bearing materials still-life; do
      "$TOOLS/lancer-gpu-pack" render "$EXAMPLES/$name.scn" --size 32x24 --samples 2 --plain \
        -o $name.trial; done
      "$TOOLS/lancer-gpu-pack" render glass.scn --samples 2 --section x -o glass.trial)");
  const Outcome sound = simulate(R"("$TOOLS/lancer-gpu-trial" *.trial)");
  EXPECT_EQ(sound.code, 0);
  EXPECT_TRUE(mentions(sound.out, "5 of 5 passed"));

  const Outcome faulty = simulate(R"(SIMULATED_DIMMED=2 "$TOOLS/lancer-gpu-trial" glass.trial)");
  EXPECT_EQ(faulty.code, 1);
  const Outcome cut = simulate(R"(head -c 9000 glass.trial >cut; "$TOOLS/lancer-gpu-trial" cut)");
  EXPECT_TRUE(mentions(cut.out, "damaged"));
}

}  // namespace
}  // namespace lancer::test
