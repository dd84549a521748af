#include "job/checkpoints/checkpointer.h"

#include "image/read.h"
#include "job/file_render.h"
#include "post/denoise.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

/// A small path render, whose progress can tell the denoiser's calls from the sampler's.
class Finishing : public testing::Test {
 protected:
  void SetUp() override {
    fs::remove_all(folder);
    fs::create_directories(folder);
  }

  job::CheckpointSettings settings() const {
    return {.path = folder / "work.exr", .header = job::first_header(renderer.setup(), {})};
  }

  /// Calls `in_denoiser` in place of reporting the denoiser's progress.
  job::Rendering render_with(job::Checkpointer& checkpointer,
                             const std::function<bool()>& in_denoiser) {
    bool is_sampled = false;
    return renderer.render(
        checkpointer, [&](double /*share*/) { return !is_sampled || in_denoiser(); },
        [&](const render::Film& /*film*/, uint32_t samples) { is_sampled = samples == 4; });
  }

  fs::path folder = scratch("finishing");
  render::Communicator alone;
  job::Renderer renderer{
      load(camera({0, -5, 2}, {}) + floor_at(-1) + sphere(1, {}, matte(red)) + ambient()),
      {.mode = scene::Mode::path, .view = {.size = ImageSize{32, 32}}, .samples = 4}};
};

TEST_F(Finishing, AnInterruptStopsTheDenoiserAndTheSamplesAreKept) {
  job::Checkpointer checkpointer(alone, settings());
  const job::Rendering rendering = render_with(checkpointer, [] { return false; });
  EXPECT_FALSE(rendering.is_complete);
  ASSERT_EQ(checkpointer.save_now(), folder / "work.exr");
  const render::Film film = job::read_checkpoint(folder / "work.exr").film;
  EXPECT_EQ(film.mean_samples(), 4);
  EXPECT_EQ(differing(rendering.image, film.mean(render::Film::Channel::color), 0.001), 0);
}

TEST_F(Finishing, TheWorkIsOnTheDiskBeforeTheDenoiserStarts) {
  job::CheckpointSettings careful = settings();
  careful.max_seconds_at_risk = 0;
  job::Checkpointer checkpointer(alone, std::move(careful));
  int calls = 0;
  render_with(checkpointer, [&] {
    ++calls;
    EXPECT_TRUE(fs::exists(folder / "work.exr"));
    return true;
  });
  EXPECT_GT(calls, 0);
}

TEST_F(Finishing, AFailedStepLeavesACheckpointThatGivesThePicture) {
  job::Checkpointer checkpointer(alone, settings());
  try {
    checkpointer.guard([&] {
      renderer.render(checkpointer, {});
      throw std::bad_alloc();
    });
    ADD_FAILURE() << "the failure is passed on";
  } catch (const Error& failure) {
    EXPECT_TRUE(mentions(failure.what(), "not enough memory. The samples are kept in"));
  }
  const job::Checkpoint kept = job::read_checkpoint(folder / "work.exr");
  EXPECT_EQ(
      differing(post::denoised(kept.film, kept.header.keeps_seen, post::DenoiseQuality::high, {}),
                rendered(renderer).image),
      0);
}

TEST_F(Finishing, APictureThatCannotBeWrittenIsRescued) {
  fs::create_directory(folder / "out");
  const char* const usual = std::getenv("TMPDIR");
  const std::string restored = usual == nullptr ? "/tmp" : usual;
  setenv("TMPDIR", folder.c_str(), 1);
  EXPECT_THROW(job::render_to_file(renderer, folder / "out/a.exr",
                                   [&](double /*share*/) {
                                     fs::remove_all(folder / "out");
                                     return true;
                                   }),
               Error);
  setenv("TMPDIR", restored.c_str(), 1);
  std::map<fs::path, fs::path> rescued;
  for (const fs::path& path : fs::recursive_directory_iterator(folder))
    rescued[path.filename()] = path;
  EXPECT_EQ(differing(to_image(read_bitmap(rescued["a.exr"])), rendered(renderer).image), 0);
  EXPECT_EQ(job::read_checkpoint(rescued["a.exr.checkpoint.exr"]).film.mean_samples(), 4);
}

}  // namespace
}  // namespace lancer::test
