#include <tbb/global_control.h>

#include "inspect/record.h"
#include "live/live_render.h"
#include "live/navigation.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

/// Stands in for the window: it keeps the latest picture, and inspects each as it comes.
class Onlooker {
 public:
  void receive(const live::Picture& picture) {
    inspector_.post([picture](const std::stop_token& /*outdated*/) {
      const auto& [file, description] = picture.request->version;
      EXPECT_FALSE(
          inspect::record_pixel(picture.renderer->setup(), description, file->source, {8, 6, 1})
              .rays.empty());
    });
    const std::scoped_lock lock(mutex_);
    if (!latest_.request || picture.request->number >= latest_.request->number) latest_ = picture;
    changed_.notify_all();
  }

  live::Picture wait_for(uint64_t number, live::Maturity maturity) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
      return latest_.request && latest_.request->number >= number && latest_.maturity >= maturity;
    });
    return latest_;
  }

  static void fail(const std::string& message) { ADD_FAILURE() << message; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  live::Picture latest_;
  live::Worker inspector_{fail};
};

void edit(scene::Description& scene, int step) {
  const double amount = 0.01 * step;
  if (step % 4 == 0) scene.lights[{0}].position.x = amount;
  if (step % 4 == 1) scene.materials[{1}].diffuse = to_rgb({amount, 0.5, 0.2});
  if (step % 4 == 2) scene.objects[{3}].parent_from_object.origin.y = amount;
  if (step % 4 == 3) scene.fog = {FogKind::exp, white, 0, 1, 0.1 * amount};
}

TEST(Races, EditingWhileRenderingEndsWithThePictureOfTheLastEdit) {
  // The sanitizer cannot see how TBB's threads hand work over. Those of the viewer are all there.
  const tbb::global_control one_each(tbb::global_control::max_allowed_parallelism, 1);
  const std::string body = lamp({0, -3, 5}) + floor_at(0, matte(white)) +
                           subtract(box(splat(2), {0, 0, 1}) + sphere(1.2, {0, 0, 1})) +
                           camera({2, -6, 4}, {});
  Diagnostics diagnostics;
  live::Document document(
      load_with_source(write_text("race.scn", tag("Scene", "", body)), diagnostics));
  Onlooker onlooker;
  live::LiveRender live([&](const live::Picture& picture) { onlooker.receive(picture); },
                        Onlooker::fail);

  live::Request request{.options = unbiased(8), .size = {32, 24}};
  for (int step = 1; step <= 80; ++step) {
    document.edit("Edit", [&](scene::Description& scene) { edit(scene, step); });
    if (step % 3 == 0) document.end_gesture();
    if (step % 7 == 0) document.undo();
    if (request.view) request.view = live::orbited(*request.view, 0.02, 0);
    request.options.mode = step / 10 % 2 == 0 ? scene::Mode::path : scene::Mode::classic;
    request.number = step;
    request.version = document.version();
    live.show(request);
    // The next edit comes during a draft, just after one, or while a picture is being refined.
    if (step % 3 == 1) request.view = onlooker.wait_for(step, live::Maturity::draft).request->view;
    if (step % 9 == 2) onlooker.wait_for(step, live::Maturity::refining);
  }

  const live::Picture last = onlooker.wait_for(request.number, live::Maturity::finished);
  request.options.roaming_view = last.renderer->setup().view;
  const Image expected = rendered(document.description(), request.options).image;
  EXPECT_GT(average(mean_of(expected)), 0.05);
  EXPECT_EQ(differing(*last.image, expected, 0.01), 0);
}

}  // namespace
}  // namespace lancer::test
