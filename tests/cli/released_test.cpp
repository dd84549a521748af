#include "cli/long_render.h"
#include "image/compare.h"
#include "job/checkpoints/checkpoint.h"

namespace lancer::test {
namespace {

/// Has the files that release 0.1.0 (commit 3ffcaa4) stored. tests/cli/released/make.sh says how.
class Released : public LongRender {
 protected:
  void SetUp() override {
    LongRender::SetUp();
    fs::copy(LANCER_SOURCE "/tests/cli/released/0.1.0", scratch("cli"));
  }

  static std::string bytes(Text name) { return read_text(scratch("cli/" + name)); }
};

TEST_F(Released, PartsMergeToTheStoredPicture) {
  must_run("lancer merge first.exr second.exr --no-denoise -o out.pfm");
  EXPECT_TRUE(are_same("out.pfm", "merged.pfm"));
}

TEST_F(Released, APathRenderKeepsItsSamplesAndTakesMore) {
  const std::string render =
      "lancer render shelf.scn --mode path --no-denoise --checkpoint first.exr --resume ";
  must_run("lancer merge first.exr --no-denoise -o stored.pfm");
  EXPECT_TRUE(mentions(run(render + "--samples 64 --stats -o out.pfm").out, "rays             0,"));
  EXPECT_TRUE(are_same("out.pfm", "stored.pfm"));

  must_run(render + "--samples 128 -o out.pfm");
  EXPECT_EQ(job::read_checkpoint(scratch("cli/first.exr")).film.mean_samples(), 128);
  // New samples need not be the release's, but may differ no more than two sets of its own do.
  must_run("lancer merge second.exr --no-denoise -o other.pfm");
  EXPECT_LE(compare(image("out.pfm"), image("merged.pfm"), 0).root_mean_square,
            compare(image("stored.pfm"), image("other.pfm"), 0).root_mean_square);
}

TEST_F(Released, AClassicRenderResumesAndIsDrawnTheSame) {
  const std::string render = "lancer render shelf.scn --mode classic --samples 4 ";
  must_run(render + "--checkpoint classic.exr --resume -o resumed.pfm");
  EXPECT_TRUE(are_same("resumed.pfm", "classic.pfm"));
  must_run(render + "-o fresh.pfm");
  EXPECT_EQ(differing(image("fresh.pfm"), image("classic.pfm")), 0);
}

TEST_F(Released, AClassicRenderUnderASkyIsOfAnotherVersion) {
  const Outcome outcome =
      run("lancer render shelf.scn --samples 4 --environment tiles.png --checkpoint classic.exr "
          "--resume");
  EXPECT_TRUE(mentions(outcome.errors, "the version of Lancer's classic mode"));
}

TEST_F(Released, SamplesFromAnOlderReaderAreNeverMixedWithNewOnes) {
  for (const auto& [scene, reader] : {std::pair{"wedge.obj", "OBJ reader"},
                                      {"names-mesh.scn", "OBJ reader"},
                                      {"names-exr.scn", "EXR reader"}}) {
    SCOPED_TRACE(scene);
    const std::string stored = fmt::format("{}.exr", scene);
    const std::string before = bytes(stored);
    const std::string render =
        fmt::format("lancer render {} --mode path --no-denoise --size 4x4 --samples 4 ", scene);
    must_run(render + "--first-sample 4 --checkpoint new.exr");
    for (const std::string& script : {fmt::format("{} --checkpoint {} --resume", render, stored),
                                      fmt::format("lancer merge {} new.exr -o a.png", stored)}) {
      const Outcome outcome = run(script);
      EXPECT_EQ(outcome.code, 1);
      EXPECT_TRUE(mentions(outcome.errors, reader));
    }
    EXPECT_EQ(bytes(stored), before);
    must_run(fmt::format("rm new.exr; lancer merge {} --no-denoise -o out.pfm", stored));
    EXPECT_TRUE(are_same("out.pfm", fmt::format("{}.pfm", scene)));

    // One that lies beside the image is not picked up unasked either.
    must_run(fmt::format("cp {} a.pfm.checkpoint.exr", stored));
    const Outcome fresh = run(render + "-o a.pfm");
    EXPECT_TRUE(mentions(fresh.errors, reader));
    EXPECT_FALSE(mentions(fresh.errors, "Going on"));
    EXPECT_EQ(bytes("a.pfm.checkpoint.exr"), before);
  }
}

}  // namespace
}  // namespace lancer::test
