#include "cli/long_render.h"

namespace lancer::test {
namespace {

class Merge : public LongRender {
 protected:
  static void render_part(Text name, int first, int samples, Text more = "") {
    must_run(fmt::format(
        "lancer render glass.scn --no-denoise --checkpoint {} --first-sample {} --samples {} {}",
        name, first, samples, more));
  }
};

TEST_F(Merge, GivesTheSingleRender) {
  render_part("a.exr", 0, 7);
  render_part("b.exr", 7, 9);
  must_run("lancer merge b.exr a.exr --no-denoise -o merged.exr");
  must_run("lancer render glass.scn --samples 16 --no-denoise -o whole.exr");
  EXPECT_TRUE(are_same("merged.exr", "whole.exr"));
  must_run("lancer merge b.exr a.exr -o merged.png; lancer render glass.scn --samples 16");
  EXPECT_EQ(differing(image("merged.png"), image("glass.png")), 0);
}

TEST_F(Merge, RefusesPartsThatDoNotFit) {
  render_part("a.exr", 0, 4);
  render_part("overlapping.exr", 2, 4);
  render_part("other.exr", 4, 4, "--seed 1");
  must_run("lancer render ball.scn -o picture.exr");
  for (const auto& [part, cause] : {std::pair{"overlapping.exr", "both hold samples 2 to 3"},
                                    {"a.exr", "both hold samples 0 to 3"},
                                    {"other.exr", "--seed"},
                                    {"picture.exr", "only a picture"}}) {
    const Outcome outcome = run(fmt::format("lancer merge a.exr {} -o merged.png", part));
    EXPECT_EQ(outcome.code, 1);
    EXPECT_TRUE(mentions(outcome.errors, cause));
  }
  EXPECT_FALSE(has("merged.png"));
  EXPECT_EQ(run("lancer merge a.exr -o a.exr").code, 1);
  EXPECT_EQ(run("lancer render glass.scn --first-sample 4").code, 2);
}

class Mpi : public LongRender {
 protected:
  void SetUp() override {
    LongRender::SetUp();
    setenv("MPIRUN", LANCER_MPIRUN, 1);
    setenv("WITH_LOOPBACK", LANCER_SOURCE "/tools/with-loopback", 1);
    if (run(R"("$WITH_LOOPBACK" test -x "$MPIRUN")").code != 0)
      GTEST_SKIP() << "this needs MPI, and a network namespace to run it in";
  }

  static std::string on_ranks(int ranks, Text options) {
    return fmt::format(R"("$WITH_LOOPBACK" "$MPIRUN" --allow-run-as-root --oversubscribe \
        --mca pml ob1 --mca btl self,sm -n {} "$LANCER" render glass.scn {})",
                       ranks, options);
  }
};

TEST_F(Mpi, AnyNumberOfRanksGivesTheSingleRender) {
  for (const std::string options :
       {"--samples 16", "--samples 5", "--noise 12 --samples 64", "--mode classic --samples 4"}) {
    must_run("lancer render glass.scn --no-denoise -o whole.exr " + options);
    for (const int ranks : {1, 2, 4}) {
      const Outcome outcome = run(on_ranks(ranks, "--no-denoise -o shared.exr " + options));
      EXPECT_EQ(outcome.out, "Wrote shared.exr\n") << outcome.errors;
      EXPECT_TRUE(are_same("whole.exr", "shared.exr")) << options << " on " << ranks;
    }
  }
}

TEST_F(Mpi, EachRankTakesAGpuAndTogetherTheyGiveTheSingleRender) {
  setenv("SIMULATOR", fs::path(LANCER_SIMULATOR).parent_path().c_str(), 1);
  const std::string simulated = R"(export LD_LIBRARY_PATH="$SIMULATOR" SIMULATED_GPUS=2; )";
  const std::string options = "--no-denoise --samples 16 --device cuda ";
  must_run(simulated + "lancer render glass.scn -o whole.exr " + options);
  must_run(simulated + on_ranks(3, options + "-o shared.exr"));
  EXPECT_TRUE(are_same("whole.exr", "shared.exr"));

  const Outcome faulty = run(simulated + "export SIMULATED_FAULT=400 SIMULATED_FAULTY_GPU=1; " +
                             on_ranks(2, options + "-o rescued.exr"));
  EXPECT_TRUE(mentions(faulty.errors, "the GPU has failed"));
  EXPECT_LE(differing(image("whole.exr"), image("rescued.exr"), 2), 19);
}

TEST_F(Mpi, ALostRankLosesOnlyTheWorkSinceTheCheckpoint) {
  const std::string options = "--no-denoise --checkpoint c.exr --checkpoint-every 0.05 --samples ";
  const Outcome lost = run(on_ranks(2, options + "100000") + R"( &
      until [ -e c.exr ]; do sleep 0.01; done; kill -KILL $(pgrep -n -P $!); wait $!)");
  EXPECT_NE(lost.code, 0);
  const std::string merged = run("lancer merge c.exr --no-denoise -o so-far.png").out;
  const double kept = std::stod(merged.substr(merged.find("with ") + 5));
  EXPECT_GT(kept, 0);
  const std::string total = std::to_string(static_cast<int>(kept) + 20);
  must_run(on_ranks(3, options + total + " --resume -o shared.exr"));
  must_run("lancer render glass.scn --no-denoise -o whole.exr --samples " + total);
  EXPECT_TRUE(are_same("whole.exr", "shared.exr"));
}

}  // namespace
}  // namespace lancer::test
