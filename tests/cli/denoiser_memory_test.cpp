#include "cli/long_render.h"

namespace lancer::test {
namespace {

using DenoiserLimits = LongRender;

/// In one piece, the denoiser alone would take more than the higher cap.
TEST_F(DenoiserLimits, TilesFitUnderACapAndALowerOneCostsNoSamples) {
  if (run("ulimit -d 280000; lancer --version").code != 0)
    GTEST_SKIP() << "the sanitizers cannot start under a cap on memory";
  const std::string render =
      "lancer render glass.scn --size 1600x900 --samples 1 --depth 1 --threads 2";
  const Outcome starved = run("ulimit -d 280000; " + render);
  EXPECT_EQ(starved.code, 1);
  EXPECT_TRUE(mentions(starved.errors, "The samples are kept in glass.png.checkpoint.exr"));
  const Outcome tiled = run("ulimit -d 550000; " + render + " --stats");
  EXPECT_EQ(tiled.code, 0) << tiled.errors;
  EXPECT_TRUE(mentions(tiled.out, "rays             0,"));
}

}  // namespace
}  // namespace lancer::test
