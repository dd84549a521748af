#include "render/renderer.h"

#include "render/accelerator.h"
#include "render/classic_mode.h"
#include "render/layers.h"
#include "render/path_mode.h"

namespace lancer::render {
namespace {

bool traces_far_more_than_it_builds(const Setup& setup) {
  const double samples =
      static_cast<double>(setup.size().area()) * std::min(setup.schedule.most_samples, 64U);
  return setup.mode == scene::Mode::path &&
         samples > 30 * static_cast<double>(setup.geometry.triangles.size());
}

}  // namespace

Renderer::Renderer(const scene::Description& description, const Options& options)
    : Renderer(std::make_unique<Setup>(description, options)) {}

Renderer::Renderer(std::unique_ptr<const Setup> setup)
    : setup_(std::move(setup)),
      accelerator_(std::make_unique<Accelerator>(setup_->geometry,
                                                 traces_far_more_than_it_builds(*setup_))) {}

Renderer::~Renderer() = default;

Rendering Renderer::render(const Progress& progress) const {
  const bool is_path = setup_->mode == scene::Mode::path;
  Rendering result = (is_path ? render_path : render_classic)(*setup_, *accelerator_, progress);
  for (const LayerKind kind : setup_->layers) {
    const bool is_guide = kind == LayerKind::albedo || kind == LayerKind::normal;
    if (!is_path || !is_guide)
      result.layers.push_back(first_hit_layer(kind, *setup_, *accelerator_));
  }
  return result;
}

Rgb Renderer::inspect(int x, int y, RayLog& log) const {
  if (setup_->mode == scene::Mode::classic)
    return inspect_classic(*setup_, *accelerator_, {x, y}, log);
  const Schedule& schedule = setup_->schedule;
  const bool is_fixed = schedule.noise == 0 && !schedule.seconds;
  return inspect_path(*setup_, *accelerator_, {x, y},
                      is_fixed ? schedule.most_samples : std::min(16U, schedule.most_samples), log);
}

}  // namespace lancer::render
