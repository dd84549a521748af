#include "post/denoise.h"

#include <random>

#include "support/pictures.h"

namespace lancer::test {
namespace {

/// The picture takes two tiles each way.
TEST(Denoiser, LeavesNoSeamInANoisyGradient) {
  constexpr int width = 720, height = 400;
  const auto level = [](int x, int y) { return 0.1F + 0.0005F * static_cast<float>(x + y); };
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  std::uniform_real_distribution<float> noise(0.7F, 1.3F);
  render::Film film({width, height});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      ASSERT_TRUE(film.at({x, y}).add(
          {.color = grey(level(x, y) * noise(random)), .albedo = grey(0.5F), .normal = {0, 0, 1}}));
    }
  }
  const Image clean = post::denoised(film, false, post::DenoiseQuality::high, {});
  float worst = 0;
  for (int y = 16; y < height - 16; ++y) {
    for (int x = 16; x < width - 16; ++x)
      worst = std::max(worst, std::abs(average(clean.at(x, y).rgb) / level(x, y) - 1));
  }
  EXPECT_LT(worst, 0.06);  // A fifth of the noise.
}

}  // namespace
}  // namespace lancer::test
