#include <tbb/task_arena.h>

#include "base/limits.h"
#include "content.h"
#include "inspect/print.h"
#include "inspect/record.h"
#include "scene/validate.h"

namespace lancer {

struct Picture::Content {
  render::Rendering rendering;
  ViewTransform view_transform;
  Alpha alpha;
  std::vector<std::filesystem::path> inputs;
};

namespace {

std::optional<int> within(std::optional<int> value, int least, int most, const std::string& name) {
  if (value && (*value < least || *value > most))
    throw Error(name + " must be from " + std::to_string(least) + " to " + std::to_string(most));
  return value;
}

render::Options options_for(const Settings& settings) {
  render::Options options{.samples = within(settings.samples, 1, limits::samples, "samples"),
                          .depth = within(settings.depth, 0, limits::depth, "depth"),
                          .seed = settings.seed,
                          .transparent = settings.transparent,
                          .no_denoise = !settings.denoise};
  if (settings.mode) options.mode = static_cast<scene::Mode>(*settings.mode);
  if (settings.size)
    require_within_limits(
        options.view.size.emplace(ImageSize{(*settings.size)[0], (*settings.size)[1]}));
  return options;
}

/// Calls `use` with a renderer, on the threads that were asked for.
template <class Use>
auto with_renderer(const scene::Description& description, const Source& source,
                   const Settings& settings, Use use) {
  Diagnostics diagnostics;
  try {
    scene::validate(description, source, diagnostics);
  } catch (const Error&) {
    throw Error(diagnostics.all().front().message);
  }
  tbb::task_arena arena(
      within(settings.threads, 1, limits::threads, "threads").value_or(tbb::task_arena::automatic));
  return arena.execute([&] { return use(render::Renderer(description, options_for(settings))); });
}

}  // namespace

int Picture::width() const { return content_->rendering.image.width(); }
int Picture::height() const { return content_->rendering.image.height(); }
bool Picture::is_complete() const { return content_->rendering.is_complete; }

std::span<const float> Picture::values() const {
  const std::span<const Rgba> pixels = content_->rendering.image.pixels();
  return {reinterpret_cast<const float*>(pixels.data()), 4 * pixels.size()};
}

void Picture::save(const std::filesystem::path& path) const {
  require_writable_image(path, content_->inputs, content_->alpha);
  write_image(path, content_->rendering.image, content_->view_transform, {}, content_->alpha);
}

Picture Scene::render(const Settings& settings, const std::function<bool(double)>& progress) const {
  return with_renderer(
      content_->description, *content_->source, settings, [&](const render::Renderer& renderer) {
        return Picture(std::make_shared<Picture::Content>(Picture::Content{
            renderer.render(progress), renderer.setup().view_transform,
            settings.transparent ? Alpha::kept : Alpha::unused, content_->description.files}));
      });
}

PixelRays Scene::inspect(int x, int y, const Settings& settings) const {
  return with_renderer(
      content_->description, *content_->source, settings, [&](const render::Renderer& renderer) {
        const inspect::Report report =
            inspect::record_pixel(renderer, content_->description, *content_->source, {x, y});
        return PixelRays{
            {report.color.r, report.color.g, report.color.b}, as_text(report), as_json(report)};
      });
}

}  // namespace lancer
