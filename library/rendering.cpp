#include <tbb/task_arena.h>

#include "content.h"
#include "device/cuda/device.h"
#include "inspect/print.h"
#include "inspect/record.h"
#include "job/options/table.h"
#include "job/options/values.h"
#include "job/renderer.h"
#include "scene/validate.h"

namespace lancer {

struct Picture::Content {
  job::Rendering rendering;
  std::vector<std::filesystem::path> inputs;
  std::string warning;
};

namespace {

/// A setting has the range of the command line's option of the same name.
std::optional<int> checked(std::optional<int> value, const std::string& name) {
  const auto [low, high] = job::range_of("--" + name);
  if (value && (*value < low || *value > high))
    throw Error(name + " must be from " + std::to_string(std::lround(low)) + " to " +
                std::to_string(std::lround(high)));
  return value;
}

job::Options options_for(const Settings& settings) {
  job::Options options{.samples = checked(settings.samples, "samples"),
                       .depth = checked(settings.depth, "depth"),
                       .seed = settings.seed,
                       .transparent = settings.transparent,
                       .no_denoise = !settings.denoise,
                       .plain = settings.plain,
                       .no_roulette = !settings.roulette,
                       .gpu = job::parse_device(settings.device)};
  if (settings.mode)
    options.mode =
        *settings.mode == Settings::Mode::path ? scene::Mode::path : scene::Mode::classic;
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
  tbb::task_arena arena(checked(settings.threads, "threads").value_or(tbb::task_arena::automatic));
  return arena.execute([&] { return use(job::Renderer(description, options_for(settings))); });
}

}  // namespace

int Picture::width() const { return content_->rendering.image.width(); }
int Picture::height() const { return content_->rendering.image.height(); }
bool Picture::is_complete() const { return content_->rendering.is_complete; }

const std::string& Picture::warning() const { return content_->warning; }

std::span<const float> Picture::values() const {
  const std::span<const Rgba> pixels = content_->rendering.image.pixels();
  return {reinterpret_cast<const float*>(pixels.data()), 4 * pixels.size()};
}

void Picture::save(const std::filesystem::path& path) const {
  const job::Rendering& rendering = content_->rendering;
  require_writable_image(path, content_->inputs, rendering.alpha);
  write_image(path, rendering.image, rendering.view_transform, {}, rendering.alpha);
}

Picture Scene::render(const Settings& settings, const std::function<bool(double)>& progress) const {
  return with_renderer(
      content_->description, *content_->source, settings, [&](const job::Renderer& renderer) {
        auto picture = std::make_shared<Picture::Content>(
            Picture::Content{{Image({1, 1})}, content_->description.files});
        if (const auto& gpu = renderer.setup().gpu)
          gpu->on_fault = [&](const std::string& message) { picture->warning = message; };
        picture->rendering = renderer.render(progress);
        return Picture(picture);
      });
}

PixelRays Scene::inspect(int x, int y, const Settings& settings) const {
  return with_renderer(
      content_->description, *content_->source, settings, [&](const job::Renderer& renderer) {
        const inspect::Report report =
            inspect::record_pixel(renderer.setup(), content_->description, *content_->source,
                                  {.x = x, .y = y, .wants_all = settings.samples.has_value()});
        return PixelRays{
            {report.color.r, report.color.g, report.color.b}, as_text(report), as_json(report)};
      });
}

}  // namespace lancer
