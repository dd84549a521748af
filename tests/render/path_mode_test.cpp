#include "image/compare.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string lit_corner() {
  return floor_at(0, matte(grey(0.7F))) + box({1, 1, 1}, {0, 0, 0.5}, matte({0.7F, 0.2F, 0.2F})) +
         sphere(0.7, {2, -1, 3}, glow(grey(12))) + ambient(grey(0.1F)) +
         camera({2, -3, 2}, {0, 0, 0.3});
}

Options by_default() {
  Options options = sized(64, 64);
  options.mode = scene::Mode::path;
  options.filter = scene::FilterKind::box;
  return options;
}

double samples_taken(Text body, const Options& options) {
  return rendered(load(body), options).samples;
}

TEST(PathMode, SamplesUntilCleanAndAlwaysEnds) {
  EXPECT_EQ(samples_taken(floor_at(0) + ambient() + camera({0, 0, 1}, {}), by_default()), 16);
  const std::string hopeless = floor_at(0) + sphere(0.05, {0, 0, 3}, glow(grey(3000))) +
                               sphere(0.5, {0, 0, 3}, glass(1.5)) + camera({0, 0, 1}, {});
  EXPECT_GT(samples_taken(hopeless, by_default()), 16);
  EXPECT_LE(samples_taken(hopeless, by_default()), 128);
}

TEST(PathMode, MeetsItsNoiseTarget) {
  const Image reference = picture(lit_corner(), unbiased(2048, 64));
  Options options = by_default();
  options.no_denoise = true;
  options.noise = 2;
  options.seed = 5;
  const Image image = picture(lit_corner(), options);
  double squares = 0;
  for (size_t i = 0; i < image.pixels().size(); ++i) {
    squares += square(255 * (srgb_from_linear(average(image.pixels()[i].rgb)) -
                             srgb_from_linear(average(reference.pixels()[i].rgb))));
  }
  EXPECT_LT(std::sqrt(squares / (64 * 64)), 2);
}

TEST(PathMode, DenoisingBringsAPictureCloserAndKeepsItsMean) {
  const Image reference = picture(lit_corner(), unbiased(2048, 64));
  Options options = unbiased(4, 64);
  const double before = compare(picture(lit_corner(), options), reference, 0).mean;
  options.no_denoise = false;
  const Image denoised = picture(lit_corner(), options);
  EXPECT_LT(compare(denoised, reference, 0).mean, 0.7 * before);
  EXPECT_TRUE(is_near(mean_of(denoised), mean_of(reference), 0.01));
}

TEST(PathMode, WithoutRouletteEveryPathGoesToTheDepth) {
  // Inside a ball that emits 1 and reflects a half, each bounce adds half of what the last did.
  const std::string inside = rgb("DiffuseColor", grey(0.5F)) + rgb("EmissiveColor", white);
  const std::string room = sphere(1, {}, tag("BackMaterial", "", inside)) + camera({}, {1, 0, 0});
  Options options = unbiased(1);
  options.plain = options.no_roulette = true;
  options.strategy = kernel::Strategy::materials;
  for (const std::optional<int> depth : {std::optional(6), std::optional<int>()}) {
    options.depth = depth;
    const Rgb expected = grey(static_cast<float>(2 - std::pow(0.5, depth.value_or(64))));
    const auto is_right = [&](Rgb color) -> bool { return is_near(color, expected, 1e-4); };
    EXPECT_EQ(count_pixels(picture(room, options), is_right), 16);
  }
}

TEST(PathMode, APlainRenderHasNoPhotons) {
  // Nothing else brings a point light through glass.
  const std::string scene = floor_at(0, matte(white)) + sphere(1, {0, 0, 2}, glass(1.5)) +
                            lamp({0, 0, 9}) + camera({0, 0, 0.5}, {}, "fieldOfView='5deg'");
  Options options = unbiased(4);
  options.depth = 3;
  EXPECT_GT(mean_of(picture(scene, options)).r, 0.5);
  options.plain = true;
  EXPECT_LT(mean_of(picture(scene, options)).r, 0.1);
}

TEST(PathMode, AScenesDefaultsAreForTheModeThatItNames) {
  EXPECT_EQ(samples_taken(lit_corner() + "<Render mode='path' samples='3'/>", sized(8, 8)), 3);
  EXPECT_GE(samples_taken(lit_corner() + "<Render mode='classic' samples='3'/>", by_default()), 16);
}

}  // namespace
}  // namespace lancer::test
