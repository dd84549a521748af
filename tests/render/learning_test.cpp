#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "render/learning/sample_order.h"
#include "render/pixel.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

/// A closed room, and another beside it that has the lamp. A slit joins them.
std::string two_rooms() {
  return subtract(matte(grey(0.6F)) + box({9, 5, 4}, {}) + box({4, 4, 3}, {-2.05, 0, 0}) +
                  box({4, 4, 3}, {2.05, 0, 0}) + box({1, 0.15, 2}, {0, 1, 0})) +
         sphere(0.3, {3, -1.5, 0}, glow(grey(2000))) + camera({-0.5, 0, 0}, {-4, 0, -1});
}

Options plain(Options options) {
  options.plain = true;
  return options;
}

double variance(Text body, Options options) {
  const Image first = picture(body, options);
  options.seed = 1;
  const Image second = picture(body, options);
  double sum = 0;
  for (size_t i = 0; i < first.pixels().size(); ++i)
    sum += square(first.pixels()[i].rgb.r - second.pixels()[i].rgb.r);
  return sum;
}

TEST(SampleOrder, HasEverySampleOnce) {
  for (const ImageSize size : {ImageSize{1, 1}, ImageSize{12, 5}, ImageSize{8, 8}}) {
    const render::SampleOrder order(size);
    std::vector<uint64_t> places;
    for (const kernel::PixelSample& sample : order.between(7, 150))
      places.push_back(order.place_of(sample));
    std::ranges::sort(places);
    EXPECT_TRUE(std::ranges::equal(places, std::views::iota(uint64_t{7}, uint64_t{150})));
  }
}

TEST(Learning, AGlowingRoomKeepsItsClosedForm) {
  // Walls that emit 1 and reflect half have a radiance of 2, whatever the room's shape.
  const std::string walls = matte(grey(0.5F), rgb("EmissiveColor", white));
  const std::string room = subtract(walls + box({5, 5, 5}, {}) + box({4, 4, 3}, {})) +
                           sphere(0.5, {1, 0, 0}, glass(1.5)) + box({1, 1, 1}, {1, 1, -1}, walls) +
                           camera({-1.5, 0, 0}, {1, 0, 0});
  EXPECT_NEAR(mean_of(picture(room, unbiased(256, 64))).r, 2, 0.01);
}

TEST(Learning, LightThroughASlitHasItsMeanAndFarLessNoise) {
  const Options options = unbiased(192, 64);
  EXPECT_NEAR(mean_of(picture(two_rooms(), options)).r /
                  mean_of(picture(two_rooms(), plain(unbiased(768, 64)))).r,
              1, 0.02);
  EXPECT_LT(variance(two_rooms(), options), variance(two_rooms(), plain(options)) / 3);
}

TEST(Learning, NoSampleDependsOnThreadsOrOnTheSchedule) {
  // Training ends within the ninth sample, so the last has branches.
  Options options = unbiased(10, 250);
  const auto with_threads = [&](int threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return picture(two_rooms(), options); });
  };
  const Image whole = with_threads(1);
  EXPECT_TRUE(std::ranges::equal(with_threads(3).pixels(), whole.pixels()));

  options.samples = 5;
  const Image first = picture(two_rooms(), options);
  options.first_sample = 5;
  const Image second = picture(two_rooms(), options);
  for (size_t i = 0; i < whole.pixels().size(); ++i) {
    const Rgb mean = 0.5 * (first.pixels()[i].rgb + second.pixels()[i].rgb);
    ASSERT_TRUE(is_near(mean, whole.pixels()[i].rgb, 1e-5 * (1 + mean.r))) << i;
  }
}

TEST(Learning, TheInspectorSeesTheRendersOwnSamples) {
  const job::Renderer renderer(load(two_rooms()), unbiased(512, 40));
  const Image image = rendered(renderer).image;
  device::RayLog log;
  const Rgb inspected = trace_pixel(renderer.setup(), {20, 20}, 512, log);
  EXPECT_TRUE(is_near(inspected, image.pixels()[20 * 40 + 20].rgb, 1e-4));
  Vec3 terms;
  for (const device::RayLog::Entry& ray : log.rays) {
    for (const device::RayLog::Share& share : ray.shares) terms += to_vec3(share.value) / 512;
  }
  EXPECT_TRUE(is_near(to_rgb(terms), inspected, 1e-4));
  EXPECT_GT(std::ranges::count(log.rays, kernel::RayKind::guided, &device::RayLog::Entry::kind), 0);
  EXPECT_TRUE(std::ranges::any_of(log.rays, [](const auto& ray) { return ray.branches > 1; }));
}

}  // namespace
}  // namespace lancer::test
