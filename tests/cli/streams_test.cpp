#include "cli/long_render.h"

namespace lancer::test {
namespace {

using Streams = LongRender;

TEST_F(Streams, EveryCommandFailsIfItsResultsAreLost) {
  must_run("lancer render ball.scn --checkpoint c.exr");
  for (const char* command :
       {"check ball.scn", "inspect ball.scn --pixel 1,1", "diff ball.png ball.png",
        "render ball.scn", "merge c.exr -o a.png", "--help", "--manual-page"}) {
    for (const char* redirection : {">/dev/full", ">&-"}) {
      const Outcome outcome = run(fmt::format("lancer {} {}", command, redirection));
      EXPECT_EQ(outcome.code, 1) << command << redirection;
      EXPECT_TRUE(mentions(outcome.errors, "cannot write to standard output")) << command;
    }
  }
}

TEST_F(Streams, ThatAreLostCostNoPicture) {
  EXPECT_EQ(run("lancer render ball.scn --frames 0-1 --resume >&- 2>/dev/full").code, 1);
  must_run("lancer render ball.scn -q >&- 2>&-");
  EXPECT_TRUE(are_same("ball-0001.png", "ball.png"));
}

TEST_F(Streams, InspectWritesToAFileButNeverOverAPictureOrAnInput) {
  const std::string inspect = "lancer inspect ball.scn --pixel 16,9 ";
  for (const auto& [name, option] : {std::pair{"rays.txt", ""}, {"rays.json", "--json"}}) {
    EXPECT_EQ(run(inspect + "-o " + name).out, "");
    EXPECT_EQ(read_text(scratch("cli") / name), run(inspect + option).out);
  }
  EXPECT_TRUE(mentions(run(inspect + "-o a.png").errors, "a.png is not written"));
  EXPECT_FALSE(has("a.png"));
  EXPECT_TRUE(mentions(run(inspect + "-o ball.scn").errors, "one of the inputs"));
}

}  // namespace
}  // namespace lancer::test
