#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "device/cpu/instruction_set.h"
#include "formats/load.h"
#include "image/compare.h"
#include "image/read.h"
#include "render/pixel.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string busy_scene() {
  std::string scene =
      floor_at(0, matte(white, rgb("ReflectiveColor", grey(0.3F)))) +
      sphere(1, {0, 0, 1}, glass(1.5, {0, 0.2F, 0.4F})) + cube_mesh(at({2, 0, 0.5}) + glow(red)) +
      subtract(box({1, 1, 1}, {-2, 0, 0.5}) + sphere(0.6, {-2, 0, 0.5})) +
      lamp({2, -3, 5}, "radius='0.5'") + sun({1, 1, -1}, grey(0.3F)) + ambient(grey(0.1F)) +
      rgb("BackgroundColor", blue) + tag("Fog", "density='0.02'", rgb("Color", green)) +
      camera({1, -6, 3}, {0, 0, 0.5}, "aperture='0.1' sampling='2'");
  for (int i = 0; i < 20; ++i) scene += sphere(0.1, {0.25 * i - 2.5, -1.5, 0.1});
  return scene;
}

TEST(Renderer, AnyNumberOfThreadsGivesTheSameBits) {
  // Path mode's defaults bring in adaptive sampling, photons and the denoiser.
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    Options options = sized(70, 50);
    options.mode = mode;
    const auto with_threads = [&](int threads) {
      const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
      return tbb::task_arena(threads).execute([&] { return picture(busy_scene(), options); });
    };
    const Image one = with_threads(1);
    for (const int threads : {2, 7})
      EXPECT_TRUE(std::ranges::equal(with_threads(threads).pixels(), one.pixels()));
  }
}

TEST(Renderer, TheSeedChoosesTheNoise) {
  Options options = sized(40, 30);
  const Image first = picture(busy_scene(), options);
  options.seed = 1;
  EXPECT_GT(differing(picture(busy_scene(), options), first), 0);
}

TEST(Renderer, EveryInstructionSetGivesThePicture) {
  const Image best = picture(busy_scene(), sized(70, 50));
  for (const auto set :
       {cpu::InstructionSet::baseline, cpu::InstructionSet::avx2, cpu::InstructionSet::avx512}) {
    cpu::limit_instruction_set(set);
    EXPECT_TRUE(set != cpu::InstructionSet::baseline ||
                !cpu::instruction_set_name().starts_with("AVX"));
    EXPECT_EQ(differing(picture(busy_scene(), sized(70, 50)), best, 0.5), 0);
  }
}

void expect_terms_to_add_up(const Options& options) {
  const job::Renderer renderer(load(busy_scene()), options);
  const Image image = rendered(renderer).image;
  for (int pixel = 0; pixel < 6 * 6; ++pixel) {
    device::RayLog log;
    const Rgb color = trace_pixel(renderer.setup(), {pixel % 6, pixel / 6}, 4, log);
    Rgb sum;
    for (const auto& ray : log.rays) {
      for (const auto& share : ray.shares) sum += share.value;
    }
    EXPECT_TRUE(is_near(color, image.at(pixel % 6, pixel / 6).rgb));
    EXPECT_TRUE(is_near(0.25 * sum, color));
  }
}

TEST(Renderer, RecordedTermsAddUpToThePixel) {
  expect_terms_to_add_up(sized(6, 6));
  expect_terms_to_add_up(unbiased(4, 6));
}

TEST(Renderer, TheLogHoldsATreeOfRays) {
  const std::string scene = floor_at(0, matte(white, rgb("ReflectiveColor", white))) +
                            sphere(0.5, {3, 0, 4}) + lamp({6, 0, 8}) + camera({-3, 0, 4}, {});
  device::RayLog log;
  trace_pixel(job::Renderer(load(scene), sized(1, 1)).setup(), {0, 0}, 1, log);
  ASSERT_EQ(log.rays.size(), 2);
  EXPECT_NEAR(log.rays[0].distance, 5, 1e-9);
  ASSERT_EQ(log.rays[0].shadows.size(), 1);
  EXPECT_EQ(log.rays[0].shadows[0].transmitted, black);
  EXPECT_EQ(log.rays[1].parent, 0);
  EXPECT_EQ(log.rays[1].kind, kernel::RayKind::mirrored);
  EXPECT_NEAR(log.rays[1].distance, 4.5, 1e-9);
}

TEST(Renderer, SamplesThatAreNotFiniteAreCounted) {
  scene::Description scene = load(ambient(black) + camera({0, -1, 0}, {}));
  scene.background = grey(std::numeric_limits<float>::infinity());
  const job::Rendering path = job::Renderer(scene, unbiased(3, 4)).render();
  EXPECT_EQ(path.invalid_samples, 3 * 4 * 4);
  EXPECT_EQ(mean_of(path.image), black);
  EXPECT_EQ(job::Renderer(scene, sized(4, 4)).render().invalid_samples, 4 * 4);
}

TEST(Renderer, StopsWhenAsked) {
  const job::Renderer renderer(load(busy_scene()), sized(200, 200));
  EXPECT_FALSE(renderer.render([](double) { return false; }).is_complete);
}

Image render_file(const std::filesystem::path& path, const Options& options,
                  Diagnostics& diagnostics) {
  return rendered(load_scene(path, diagnostics), options).image;
}

TEST(Examples, RenderWithNoWarning) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(LANCER_SOURCE "/examples")) {
    if (entry.path().extension() != ".scn") continue;
    Diagnostics diagnostics;
    Options options = sized(32, 24);
    options.samples = 1;
    EXPECT_LT(count_pixels(render_file(entry.path(), options, diagnostics), is_black), 32 * 24 / 2)
        << entry.path();
    EXPECT_TRUE(diagnostics.all().empty()) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(Lab, EverySceneOpensAndMatchesItsReference) {
  const auto lab = corpus("lab");
  if (!lab) GTEST_SKIP() << "LANCER_CORPUS is not set";
  int compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*lab)) {
    if (entry.path().extension() != ".scn") continue;
    Diagnostics diagnostics;
    Image image = render_file(entry.path(), {}, diagnostics);
    const auto reference = *lab / "expected" / entry.path().filename().replace_extension(".png");
    if (!exists(reference)) continue;
    for (auto& [color, alpha] : image.pixels())
      color = {std::min(color.r, 1.0F), std::min(color.g, 1.0F), std::min(color.b, 1.0F)};
    EXPECT_TRUE(compare(image, to_image(read_bitmap(reference)), 2).agrees()) << entry.path();
    ++compared;
  }
  EXPECT_GE(compared, 3);
}

}  // namespace
}  // namespace lancer::test
