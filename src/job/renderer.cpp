#include "job/renderer.h"

#include "base/memory.h"
#include "device/cpu/accelerator.h"
#include "job/checkpoints/checkpointer.h"
#include "job/settings.h"
#include "job/shutter.h"
#include "post/backdrop.h"
#include "post/denoise.h"
#include "post/outlines.h"
#include "post/shadow_catcher.h"
#include "render/classic_mode.h"
#include "render/path_mode.h"

namespace lancer::job {
namespace {

using render::Film;

/// Gives `staged` its accelerator, if it has none yet.
render::Setup set_up(scene::Description description, const Options& options, StagedScene& staged,
                     const cpu::Accelerator* earlier) {
  const render::Settings settings = settings_for(description, options, staged);
  if (!settings.shutter) description = {};
  render::CompiledScene& compiled = staged.compiled;
  if (!compiled.accelerator)
    compiled.accelerator = std::make_shared<cpu::Accelerator>(compiled.geometry, earlier);
  if (!settings.shutter) return {settings, compiled};
  return {settings, compiled, slicer(std::move(description), options, staged, settings)};
}

/// All ranks must call it.
Rendering with_statistics(Image image, const render::SamplingStatistics& statistics,
                          const render::Communicator& communicator) {
  const double invalid = communicator.sum(static_cast<double>(statistics.invalid_samples));
  return {.image = std::move(image),
          .rays = statistics.rays,
          .invalid_samples = static_cast<uint64_t>(invalid),
          .gpu = statistics.gpu};
}

}  // namespace

Renderer::Renderer(scene::Description description, const Options& options, StagedScene kept,
                   const render::CompiledScene& earlier)
    : options_(with_settled_shutter(description, options)),
      staged_(stage_scene(std::move(kept), description, options_, earlier.appearance.get())),
      setup_(set_up(std::move(description), options_, staged_, earlier.accelerator.get())) {}

Rendering Renderer::render(const render::Progress& progress,
                           const render::PassCallback& on_pass) const {
  Checkpointer none;
  return render(none, progress, on_pass);
}

Rendering Renderer::render(Checkpointer& checkpointer, const render::Progress& progress,
                           const render::PassCallback& on_pass) const {
  const bool is_path = setup_.mode == scene::Mode::path;
  // The picture and its encoding; in path mode the film too, and the denoiser's three inputs.
  const double bytes_a_pixel = (is_path ? 100 : 20) + (denoises() ? 50 : 0);
  require_memory(bytes_a_pixel * static_cast<double>(setup_.size().area()),
                 "a picture of this size");

  render::Control control = checkpointer.control();
  control.progress = progress;
  control.on_pass = on_pass;
  Rendering rendering = is_path ? path_picture(checkpointer, std::move(control))
                                : classic_picture(checkpointer, std::move(control));
  rendering.view_transform = setup_.view_transform;
  rendering.alpha = options_.alpha();
  if (rendering.is_complete && checkpointer.communicator().is_root()) post_process(rendering);
  return rendering;
}

Rendering Renderer::classic_picture(Checkpointer& checkpointer, render::Control control) const {
  const render::Communicator& communicator = control.communicator;
  render::ClassicSamples work = render_classic(setup_, std::move(control));
  if (checkpointer.wants_last(work.is_complete)) checkpointer.write(work.state());
  if (communicator.size() > 1) {
    const Film whole = gather(work.state().film, communicator);
    if (communicator.is_root()) work.image = whole.mean(Film::Channel::color);
  }
  Rendering rendering = with_statistics(std::move(work.image), work.statistics, communicator);
  rendering.samples = work.samples;
  rendering.is_complete = work.is_complete;
  return rendering;
}

/// If the denoiser is interrupted, the picture is the noisy one.
Rendering Renderer::path_picture(Checkpointer& checkpointer, render::Control control) const {
  const render::Communicator& communicator = control.communicator;
  const render::Progress progress = control.progress;
  if (denoises())
    control.reserved_seconds =
        post::denoising_seconds(setup_.size()) + checkpointer.seconds_to_write();
  render::PathSamples work = render_path(setup_, std::move(control));
  const Film& film = checkpointer.hold_last(std::move(work.state), work.is_complete, denoises());
  Rendering rendering = with_statistics(Image({1, 1}), work.statistics, communicator);
  rendering.is_complete = work.is_complete;
  if (!communicator.is_root()) return rendering;

  if (denoises() && work.is_complete) {
    const Stopwatch stopwatch;
    render::ProgressCounter counter(progress, 1);
    rendering.image = post::denoised(film, post::can_keep_seen(setup_), post::DenoiseQuality::high,
                                     [&](double /*fraction_done*/) { return counter.add(1); });
    rendering.is_complete = !counter.is_stopped();
    rendering.denoising_seconds = stopwatch.seconds();
  }
  if (!denoises() || !rendering.is_complete) rendering.image = film.mean(Film::Channel::color);
  rendering.samples = film.mean_samples();
  rendering.layers = denoiser_aovs(film, options_.layers);
  return rendering;
}

void Renderer::post_process(Rendering& rendering) const {
  const std::optional<Rgb>& backdrop = staged_.lighting->painted_backdrop;
  const bool is_data = options_.shading > kernel::Shading::textures;
  const bool paints = backdrop && !options_.transparent && !options_.is_draft && !is_data;
  if (options_.transparent || paints) post::remove_background(setup_, rendering.image);
  if (paints) post::lay_over(*backdrop, rendering.view_transform, rendering.image);
  if (options_.outlines) post::draw_outlines(setup_, rendering.image);
  for (const render::Aov aov : options_.layers) {
    if (setup_.mode == scene::Mode::classic || !info_of(aov).film_channel)
      rendering.layers.push_back(first_hit_aov(aov, setup_));
  }
}

}  // namespace lancer::job
