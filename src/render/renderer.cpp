#include "render/renderer.h"

#include <atomic>
#include <mutex>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "render/accelerator.h"
#include "render/classic_worker.h"

namespace lancer::render {
namespace {

constexpr int tile_side = 16;
static_assert(tile_side * tile_side == kernel::batch_size);
/// A lens needs about this many samples for its blur to look smooth.
constexpr int lens_sampling = 8;
/// What a ray that is left out could add at most, in a picture where white is 1.
constexpr float faintest_contribution = 2e-5F;

int sample_count(const scene::Description& description, const scene::Camera& camera,
                 const Options& options) {
  if (options.samples || options.shading) return options.samples.value_or(1);
  return description.defaults.samples.value_or(
      square(camera.sampling.value_or(camera.aperture > 0 ? lens_sampling : 1)));
}

kernel::ClassicSettings classic_settings(const scene::Description& description,
                                         const scene::Camera& camera, const Options& options,
                                         float brightest) {
  kernel::ClassicSettings settings;
  settings.shading = options.shading.value_or(settings.shading);
  settings.depth = options.depth.value_or(description.defaults.depth.value_or(settings.depth));
  settings.samples = sample_count(description, camera, options);
  const auto side = static_cast<uint32_t>(std::lround(std::sqrt(settings.samples)));
  settings.grid_side = side * side == settings.samples ? side : 0;
  settings.shadow_samples = options.shadow_samples.value_or(0);
  settings.seed = mix_bits(options.seed);
  settings.least_weight = faintest_contribution / brightest;
  settings.filter = compile::tabulate_filter(options.filter.value_or(compile::FilterKind::box));
  return settings;
}

scene::View final_view(const scene::Stage& stage, const Options& options, const Bounds& subject) {
  scene::View view = scene::choose_view(stage.view, options.view, subject);
  require_within_limits(view.camera.size);
  // A step of the lab is one ray through the centre of each pixel, and so of the lens.
  if (options.shading && options.samples.value_or(1) == 1) view.camera.aperture = 0;
  return view;
}

/// Lists a tile's pixels along a Z curve, so that each packet covers a compact patch.
std::span<const Pixel> tile_pixels(Pixel corner, ImageSize size, kernel::PerRay<Pixel>& pixels) {
  const auto even_bits = [](unsigned i) {
    return static_cast<int>((i & 1U) | (i >> 1U & 2U) | (i >> 2U & 4U) | (i >> 3U & 8U));
  };
  size_t count = 0;
  for (unsigned i = 0; i < pixels.size(); ++i) {
    const Pixel pixel{corner.x + even_bits(i), corner.y + even_bits(i >> 1U)};
    if (pixel.x < size.width && pixel.y < size.height) pixels[count++] = pixel;
  }
  return std::span(pixels).first(count);
}

/// Gathers the threads' counts for a `Progress`.
class Tally {
 public:
  Tally(const Progress& progress, double total) : progress_(progress), total_(total) {}

  bool add(int samples) {
    if (!progress_) return true;
    done_ += samples;
    if (const std::unique_lock lock(mutex_, std::try_to_lock);
        lock && !progress_(static_cast<double>(done_) / total_))
      stopped_ = true;
    return !stopped_;
  }

  bool is_stopped() const { return stopped_; }

 private:
  const Progress& progress_;
  double total_;
  std::atomic<uint64_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
};

}  // namespace

Renderer::Renderer(const scene::Description& description, const Options& options)
    : Renderer(description, options, scene::find_stage(description)) {}

Renderer::Renderer(const scene::Description& description, const Options& options,
                   const scene::Stage& stage)
    : geometry_(compile::compile_geometry(
          description, {scene::viewpoint_bounds(stage.view, options.view), options.section})),
      view_(final_view(stage, options, geometry_.bounds)),
      appearance_(description, scene::choose_lights(stage, view_), view_),
      settings_(classic_settings(description, view_.camera, options, appearance_.brightest())),
      scene_(appearance_.with(geometry_)),
      accelerator_(std::make_unique<Accelerator>(geometry_)) {}

Renderer::~Renderer() = default;

Rendering Renderer::render(const Progress& progress) const {
  Rendering result{Image(size())};
  Tally tally(progress, static_cast<double>(size().area()) * settings_.samples);
  const std::function go_on = [&](int samples) { return tally.add(samples); };
  tbb::enumerable_thread_specific<ClassicWorker> workers(std::cref(*accelerator_),
                                                         std::cref(scene_), std::cref(settings_));

  const int columns = (size().width + tile_side - 1) / tile_side;
  const int rows = (size().height + tile_side - 1) / tile_side;
  tbb::parallel_for(0, columns * rows, [&](int tile) {
    if (tally.is_stopped()) return;
    kernel::PerRay<Pixel> room;
    kernel::PerRay<Rgb> means;
    const auto pixels =
        tile_pixels({tile % columns * tile_side, tile / columns * tile_side}, size(), room);
    workers.local().render(pixels, means, go_on);
    for (size_t i = 0; i < pixels.size(); ++i)
      result.image.at(pixels[i].x, pixels[i].y) = {means[i], 1};
  });

  for (const ClassicWorker& worker : workers) result.rays += worker.rays_traced();
  result.is_complete = !tally.is_stopped();
  return result;
}

Rgb Renderer::inspect(int x, int y, RayLog& log) const {
  const Pixel pixel{x, y};
  Rgb mean;
  ClassicWorker(*accelerator_, scene_, settings_)
      .render({&pixel, 1}, {&mean, 1}, [](int) { return true; }, &log);
  return mean;
}

}  // namespace lancer::render
