#include "live/live_render.h"

#include "base/stopwatch.h"
#include "job/shutter.h"
#include "live/navigation.h"
#include "post/denoise.h"
#include "render/probe.h"

namespace lancer::live {
namespace {

using job::Renderer;
using scene::Mode;

/// A classic draft is the real picture, and is worth a whole frame at 30 a second. A path draft is
/// noisy at any size, so it had better be prompt.
double draft_seconds(Mode mode) { return mode == Mode::classic ? 0.033 : 0.018; }
/// A drag is a stream of requests with shorter gaps than this.
constexpr std::chrono::milliseconds rest{70};

std::shared_ptr<const DepthMap> depth_of(const Renderer& renderer,
                                         const std::stop_token& stop = {}) {
  const ImageSize size = renderer.setup().size();
  auto depth = std::make_shared<DepthMap>(
      DepthMap{size, std::vector(size.area(), static_cast<float>(infinity))});
  const auto note = [&](render::Pixel pixel, const render::ProbeHit& found) {
    if (found.is_opaque)
      depth->distances[int64_t{pixel.y} * size.width + pixel.x] =
          static_cast<float>(found.distance);
  };
  look_through_pixels(renderer.setup(), note, stop);
  return depth;
}

/// For the instant at which the shutter opens.
job::Options sharp_options(const Request& request) {
  job::Options options = with_settled_shutter(request.version.description, request.options);
  options.shutter = 0;
  return options;
}

bool sees_same_shapes(const Picture& a, const Picture& b) {
  return a.renderer && a.renderer->setup().view == b.renderer->setup().view &&
         &a.renderer->setup().geometry() == &b.renderer->setup().geometry();
}

std::shared_ptr<const std::vector<uint32_t>> counts_of(const render::Film& film, ImageSize size) {
  auto counts = std::make_shared<std::vector<uint32_t>>();
  counts->reserve(size.area());
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) counts->push_back(film.samples_at({x, y}));
  }
  return counts;
}

}  // namespace

LiveRender::LiveRender(Deliver deliver, const Worker::Failure& on_failure)
    : deliver_(std::move(deliver)), refiner_(on_failure), drafter_(on_failure) {}

void LiveRender::show(Request request) {
  drafter_.post([this, request = std::move(request)](const std::stop_token& outdated) {
    Picture picture = prepare(request);
    if (request.wants_image) draft(picture);
    deliver_(picture);
    if (!request.wants_image) return;
    refiner_.post([this, picture, outdated](const std::stop_token& /*replaced*/) {
      if (wait_unless(outdated, rest)) refine(picture, outdated);
    });
  });
}

Picture LiveRender::prepare(Request request) {
  const scene::Description& description = request.version.description;
  job::Options& options = request.options;
  options.transparent = false;  // A window has nothing behind it to show.
  if (!request.view) request.view = cache_.renderer_for(description, options)->setup().view;
  options.roaming_view = fitted(*request.view, request.size);
  auto renderer = cache_.renderer_for(description, options);
  return {std::make_shared<Request>(std::move(request)), std::move(renderer)};
}

ImageSize LiveRender::affordable_size(const Picture& picture) {
  const render::Setup& setup = picture.renderer->setup();
  if (!last_draft_.request || last_draft_.request->version.file != picture.request->version.file ||
      last_draft_.renderer->setup().mode != setup.mode) {
    seconds_a_pixel_ = 1e-6;
  }
  const auto [width, height] = setup.size();
  const double scale = std::sqrt(draft_seconds(setup.mode) / (seconds_a_pixel_ * width * height));
  // In steps, so that the picture does not shimmer, and its depth can be kept while a light moves.
  const double shrink =
      std::exp2(std::clamp(std::ceil(-2 * std::log2(scale) - 0.2), 0.0, 10.0) / 2);
  const auto side = [&](int full) {
    return std::max(1, static_cast<int>(std::lround(full / shrink)));
  };
  return {side(width), side(height)};
}

void LiveRender::draft(Picture& picture) {
  job::Options options = sharp_options(*picture.request);
  scene::View view = picture.renderer->setup().view;
  view.camera.size = affordable_size(picture);
  options.roaming_view = view;
  options.samples = options.shadow_samples = 1;
  options.noise = options.seconds = std::nullopt;
  options.no_denoise = options.no_photons = options.is_draft = true;
  options.outlines = false;
  options.gpu = nullptr;  // It would take longer to start than a draft may.
  const auto renderer = cache_.renderer_for(picture.request->version.description, options);

  const Stopwatch stopwatch;
  picture.image = std::make_shared<Image>(renderer->render().image);
  const bool keeps_depth =
      sees_same_shapes(last_draft_, picture) && last_draft_.depth->size == view.camera.size;
  picture.depth = keeps_depth ? last_draft_.depth : depth_of(*renderer);
  picture.seconds = stopwatch.seconds();
  // One slow frame is more often another program's doing than the scene's.
  const double measured = picture.seconds / static_cast<double>(view.camera.size.area());
  const bool is_fluke = measured > seconds_a_pixel_ && measured < 4 * seconds_a_pixel_;
  seconds_a_pixel_ = is_fluke ? std::lerp(seconds_a_pixel_, measured, 0.25) : measured;
  last_draft_ = picture;
}

void LiveRender::refine(Picture picture, const std::stop_token& outdated) const {
  const render::Progress is_wanted = [&](double /*share*/) { return !outdated.stop_requested(); };
  const render::Setup& setup = picture.renderer->setup();
  if (picture.depth->size != setup.size()) picture.depth = depth_of(*picture.renderer, outdated);
  picture.maturity = Maturity::refining;
  if (outdated.stop_requested()) return;
  setup.mode == Mode::classic ? refine_classic(picture, is_wanted)
                              : refine_path(picture, is_wanted);
}

void LiveRender::refine_classic(Picture& picture, const render::Progress& is_wanted) const {
  const auto show = [&](const Renderer& renderer, Maturity maturity) {
    job::Rendering rendering = renderer.render(is_wanted);
    picture.image = std::make_shared<Image>(std::move(rendering.image));
    picture.samples = renderer.setup().classic.samples;
    picture.maturity = maturity;
    if (rendering.is_complete) deliver_(picture);
  };
  const render::Setup& setup = picture.renderer->setup();
  if (setup.classic.samples > 4 && picture.image->size() != setup.size()) {
    job::Options options = sharp_options(*picture.request);
    options.samples = 1;
    show(Renderer(picture.request->version.description, options, picture.renderer->staged()),
         Maturity::refining);
  }
  show(*picture.renderer, Maturity::finished);
}

void LiveRender::refine_path(Picture& picture, const render::Progress& is_wanted) const {
  const render::Setup& setup = picture.renderer->setup();
  uint32_t next_denoised = 4;
  const auto on_pass = [&](const render::Film& film, uint32_t samples) {
    const bool denoises = picture.renderer->denoises() && samples >= next_denoised &&
                          samples < setup.schedule.max_samples;
    if (denoises) next_denoised *= 4;
    // Once the picture is smooth, it does not go back to noise.
    if (denoises || !picture.is_denoised) {
      picture.image =
          std::make_shared<Image>(denoises ? post::denoised(film, post::can_keep_seen(setup),
                                                            post::DenoiseQuality::fast, is_wanted)
                                           : film.mean(render::Film::Channel::color));
    }
    picture.is_denoised |= denoises;
    picture.samples = samples;
    picture.sample_counts = counts_of(film, setup.size());
    if (is_wanted(0)) deliver_(picture);
  };
  job::Rendering rendering = picture.renderer->render(is_wanted, on_pass);
  picture.image = std::make_shared<Image>(std::move(rendering.image));
  picture.is_denoised = picture.renderer->denoises();
  picture.maturity = Maturity::finished;
  if (rendering.is_complete) deliver_(picture);
}

}  // namespace lancer::live
