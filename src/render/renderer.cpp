#include "render/renderer.h"

#include "base/memory.h"
#include "device/cpu/accelerator.h"
#include "render/classic_mode.h"
#include "render/layers.h"
#include "render/long/keeper.h"
#include "render/matte.h"
#include "render/outlines.h"
#include "render/path_mode.h"

namespace lancer::render {
namespace {

/// The picture and its encoding; in path mode the film too, and the denoiser's three guides.
double bytes_a_pixel(const Setup& setup) {
  if (setup.mode == scene::Mode::classic) return 20;
  return setup.schedule.denoise ? 150 : 100;
}

}  // namespace

Renderer::Renderer(const scene::Description& description, const Options& options)
    : Renderer(std::make_unique<Setup>(description, options)) {}

Renderer::Renderer(std::unique_ptr<const Setup> setup, const Renderer* similar)
    : setup_(std::move(setup)), accelerator_(setup_->compiled.accelerator) {
  if (similar != nullptr && &similar->setup().geometry() == &setup_->geometry())
    accelerator_ = similar->accelerator_;
  if (!accelerator_)
    accelerator_ =
        std::make_shared<cpu::Accelerator>(setup_->compiled.geometry,
                                           similar == nullptr ? nullptr : &similar->accelerator());
}

Rendering Renderer::render(const Progress& progress, const Glimpse& glimpse) const {
  Keeper nobody;
  return render(nobody, progress, glimpse);
}

Rendering Renderer::render(Keeper& keeper, const Progress& progress, const Glimpse& glimpse) const {
  const bool is_path = setup_->mode == scene::Mode::path;
  require_memory(bytes_a_pixel(*setup_) * static_cast<double>(setup_->size().area()),
                 "a picture of this size");
  Rendering result = is_path ? render_path(*setup_, *accelerator_, progress, glimpse, keeper)
                             : render_classic(*setup_, *accelerator_, progress, keeper);
  if (!result.is_complete || !keeper.team().is_leader()) return result;
  if (setup_->transparent) remove_background(*this, result.image);
  if (setup_->outlines) draw_outlines(*this, result.image);
  for (const LayerKind kind : setup_->layers) {
    const bool is_guide = kind == LayerKind::albedo || kind == LayerKind::normal;
    if (!is_path || !is_guide) result.layers.push_back(first_hit_layer(kind, *this));
  }
  return result;
}

uint32_t Renderer::samples_at(int x, int y, const Progress& progress) const {
  if (setup_->mode == scene::Mode::classic) return setup_->classic.samples;
  const Schedule& schedule = setup_->schedule;
  if (schedule.seconds) return std::min(16U, schedule.max_samples);
  return schedule.noise == 0 ? schedule.max_samples
                             : adaptive_samples_at(*setup_, *accelerator_, {x, y}, progress);
}

Rgb Renderer::inspect(int x, int y, uint32_t samples, device::RayLog& log,
                      const Progress& progress) const {
  return setup_->mode == scene::Mode::classic
             ? inspect_classic(*setup_, *accelerator_, {x, y}, log)
             : inspect_path(*setup_, *accelerator_, {x, y}, samples, log, progress);
}

}  // namespace lancer::render
