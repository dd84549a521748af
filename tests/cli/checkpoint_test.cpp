#include <csignal>
#include <random>

#include "base/stopwatch.h"
#include "cli/long_render.h"

namespace lancer::test {
namespace {

class Checkpoints : public LongRender {
 protected:
  static void kill_and_resume(Text options, int kills) {
    const std::string render = "render glass.scn --no-denoise --threads 1 " + options;
    const std::string kept = render + " --checkpoint-every 0.02 -o resumed.exr";
    must_run("lancer " + render + " -o whole.exr");
    const Stopwatch stopwatch;
    must_run("lancer " + kept);
    std::uniform_real_distribution<double> moment(0.01, stopwatch.seconds());
    std::mt19937 random(kills);
    int resumed = 0;
    for (int kill = 0; kill < kills; ++kill) {
      // A busy machine could make every moment too early, so some count from the first checkpoint.
      const bool waits = kill % 3 == 0;
      run(fmt::format(R"(rm resumed.exr; "$LANCER" {} & {} sleep {:.3f}; kill -KILL $!; wait $!)",
                      kept, waits ? "until ls resumed.* >/dev/null 2>&1; do sleep 0.01; done;" : "",
                      moment(random) / (waits ? 4 : 1)));
      const Outcome second = run("lancer " + kept + " --resume");
      ASSERT_EQ(second.code, 0) << second.errors;
      ASSERT_TRUE(are_same("whole.exr", "resumed.exr"));
      resumed += mentions(second.errors, "Going on from") ? 1 : 0;
    }
    EXPECT_GT(resumed, 0);
    EXPECT_EQ(files(), 4) << "only the scenes and the two pictures are left";
  }

  /// Signals a render once it has begun, and gives what it said.
  static Outcome interrupt(Text signal, Text options) {
    std::signal(SIGHUP, SIG_DFL);  // The tests may be run under `nohup`.
    return run(fmt::format(R"("$LANCER" render glass.scn --checkpoint-every 0.05 {} &
        until ls *checkpoint*.exr >/dev/null 2>&1; do sleep 0.01; done; kill -{} $!; wait $!)",
                           options, signal));
  }
};

TEST_F(Checkpoints, SurviveKillsWithFixedSamples) { kill_and_resume("--samples 96", 15); }
TEST_F(Checkpoints, SurviveKillsWithAdaptiveSamples) {
  kill_and_resume("--noise 12 --samples 64", 25);
}
TEST_F(Checkpoints, SurviveKillsInPassesThatAreJoined) {
  // With no lamp there are no photons.
  write_text("cli/glass.scn", tag("Scene", "",
                                  "<Render mode='path'/>" + camera({0, -6, 4}, {}) + ambient() +
                                      floor_at(0) + sphere(1, {0, 0, 1}, glass(1.5))));
  kill_and_resume("--size 160x96 --samples 256", 10);
}
TEST_F(Checkpoints, SurviveKillsInClassicMode) {
  kill_and_resume("--mode classic --samples 36 --shadow-samples 128", 10);
}

TEST_F(Checkpoints, KeepThePictureSoFarOnASignal) {
  for (const char* signal : {"INT", "TERM", "HUP"}) {
    const Outcome outcome = interrupt(signal, "--samples 1000000");
    EXPECT_EQ(outcome.code, 130);
    EXPECT_TRUE(mentions(outcome.errors, "--resume goes on from glass.png.checkpoint.exr"));
    EXPECT_GT(mean_of(image("glass.png")).r, 0.02);
    must_run("lancer merge glass.png.checkpoint.exr --no-denoise -o merged.png");
    EXPECT_TRUE(are_same("glass.png", "merged.png"));
    must_run("rm *.png *.exr");
  }
}

TEST_F(Checkpoints, AnInterruptLeavesAnEarlierPictureAlone) {
  const std::string render = "lancer render glass.scn --samples 2 --no-denoise";
  must_run(render);
  const std::string finished = read_text(scratch("cli/glass.png"));
  EXPECT_TRUE(mentions(interrupt("INT", "--samples 1000000").errors,
                       "glass.png.partial.png has the picture so far"));
  EXPECT_EQ(read_text(scratch("cli/glass.png")), finished);
  EXPECT_GT(mean_of(image("glass.png.partial.png")).r, 0.02);
  must_run(render + " --resume");
  EXPECT_EQ(files(), 3) << "only the scenes and the picture are left";
}

TEST_F(Checkpoints, AreUsedByOneRenderAtATime) {
  for (const auto& [option, name] :
       {std::pair{"--checkpoint c.exr", "c.exr"}, {"", "glass.png.checkpoint.exr"}}) {
    const Outcome second = run(fmt::format(
        R"("$LANCER" render glass.scn --samples 1000000 --checkpoint-every 0.05 {0} 2>/dev/null &
        until [ -e {1} ]; do sleep 0.01; done
        lancer render glass.scn --samples 2 --resume {0}; code=$?; kill -KILL $!; wait; exit $code)",
        option, name));
    EXPECT_EQ(second.code, 1);
    EXPECT_TRUE(mentions(second.errors, "another render is using"));
    must_run(fmt::format("lancer render glass.scn --samples 2 --no-denoise --resume {}", option));
  }
  EXPECT_EQ(files(), 4) << "a killed render's lock is cleared away";
}

TEST_F(Checkpoints, KnowWhichPartOfAModelWasChosen) {
  const std::string render = "lancer render ball.scn --checkpoint c.exr --resume ";
  must_run(render);
  for (const std::string option : {"--variant", "--animation", "--plate"})
    EXPECT_TRUE(mentions(run(render + option + " 1").errors, option + " (it was not given"));
}

TEST_F(Checkpoints, OfAnotherRenderAreMentionedAndNeverOverwritten) {
  interrupt("TERM", "--samples 1000000");
  const std::string before = read_text(scratch("cli/glass.png.checkpoint.exr"));
  const Outcome other =
      run("lancer render glass.scn --seed 5 --samples 16 --checkpoint-every 0.001");
  EXPECT_EQ(other.code, 0);
  EXPECT_TRUE(mentions(other.errors, "glass.png.checkpoint.exr (0.3 MB) is left from"));
  EXPECT_EQ(read_text(scratch("cli/glass.png.checkpoint.exr")), before);
  EXPECT_FALSE(has("glass.png.checkpoint-2.exr"));
}

TEST_F(Checkpoints, TakeMoreSamples) {
  must_run("lancer render glass.scn --samples 6 --checkpoint c.exr");
  must_run("lancer render glass.scn --samples 16 --checkpoint c.exr --resume -o more.exr");
  must_run("lancer render glass.scn --samples 16 -o whole.exr");
  EXPECT_TRUE(are_same("more.exr", "whole.exr"));
  EXPECT_TRUE(has("c.exr"));
}

TEST_F(Checkpoints, SayWhatDiffers) {
  const std::string render = "lancer render glass.scn --samples 2 --checkpoint c.exr ";
  must_run(render);
  const std::string before = read_text(scratch("cli/c.exr"));
  for (const auto& [script, cause] :
       {std::pair{render, "add --resume"},
        {render + "--resume --seed 3", "--seed (it was 0, and is 3)"},
        {render + "--resume --size 8x8", "--size (it was 80x48, and is 8x8)"},
        {render + "--resume --depth 2", "--depth (it was not given, and is 2)"},
        {"sed -i s/0.5/0.4/ glass.scn; " + render + "--resume", "the scene file"}}) {
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_TRUE(mentions(outcome.errors, cause));
  }
  EXPECT_EQ(read_text(scratch("cli/c.exr")), before);
}

TEST_F(Checkpoints, KnowTheFilesThatASceneReads) {
  write_text("cli/mesh.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  write_text("cli/mesh.scn", tag("Scene", "", "<Mesh file='mesh.obj'/>" + camera({0, -3, 0}, {})));
  const std::string render = "lancer render mesh.scn --size 8x8 --checkpoint c.exr --resume";
  must_run(render);
  write_text("cli/mesh.obj", "v 0 0 0\nv 2 0 0\nv 0 0 1\nf 1 2 3\n");
  EXPECT_TRUE(mentions(run(render).errors, "the file mesh.obj"));
}

TEST_F(Checkpoints, OutlastAFullDisk) {
  const std::string render = "lancer render glass.scn --checkpoint c.exr --resume -o a.exr ";
  must_run(render + "--samples 2");
  const std::string checkpoint = read_text(scratch("cli/c.exr"));
  const std::string picture = read_text(scratch("cli/a.exr"));
  const Outcome outcome = run("trap '' XFSZ; ulimit -f 8; " + render + "--samples 8");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.errors, "c.exr"));
  EXPECT_EQ(read_text(scratch("cli/c.exr")), checkpoint);
  EXPECT_EQ(read_text(scratch("cli/a.exr")), picture);
  EXPECT_EQ(files(), 4);
}

TEST_F(Checkpoints, ThatAreCutShortAreRefused) {
  const std::string render = "lancer render glass.scn --samples 2 --checkpoint c.exr --resume";
  must_run(render + "; truncate -s -1000 c.exr");
  const Outcome outcome = run(render);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.errors, "c.exr"));
}

}  // namespace
}  // namespace lancer::test
