#include <fmt/format.h>
#include <sys/resource.h>

#include "base/progress.h"
#include "base/text.h"
#include "image/write.h"
#include "interrupt.h"
#include "machine.h"
#include "render/renderer.h"

namespace lancer::cli {
namespace {

struct Timings {
  double load = 0, build = 0, render = 0, write = 0;
};

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
#endif
}

void print_stats(const Timings& seconds, const render::Rendering& rendering) {
  const double tracing = seconds.render - rendering.denoising_seconds;
  fmt::print("image            {}x{}\n", rendering.image.width(), rendering.image.height());
  fmt::print("samples a pixel  {:.7g}\n", std::round(10 * rendering.samples) / 10);
  fmt::print("load             {:.3f} s\n", seconds.load);
  fmt::print("build            {:.3f} s\n", seconds.build);
  fmt::print("render           {:.3f} s\n", tracing);
  if (rendering.denoising_seconds > 0)
    fmt::print("denoise          {:.3f} s\n", rendering.denoising_seconds);
  fmt::print("write            {:.3f} s\n", seconds.write);
  fmt::print("rays             {}, {:.1f} million a second\n", rendering.rays,
             static_cast<double>(rendering.rays) / tracing / 1e6);
  fmt::print("peak memory      {:.0f} MB\n", peak_megabytes());
  fmt::print("threads          {}\n", tbb::this_task_arena::max_concurrency());
  fmt::print("instruction set  {}\n", render::instruction_set_name());
}

int render_and_write(const RenderCommand& command) {
  const std::filesystem::path output =
      command.output.empty() ? command.scene.filename().replace_extension(".png") : command.output;
  Stopwatch stopwatch;
  Timings seconds;
  std::optional description = load_and_report(command.scene, command.load).description;
  const Alpha alpha = command.options.transparent ? Alpha::kept : Alpha::unused;
  require_writable_image(output, description->files, alpha);
  seconds.load = stopwatch.lap();

  render::Options options = command.options;
  if (options.seconds) options.seconds = std::max(*options.seconds - seconds.load, 1e-3);
  auto setup = std::make_unique<const render::Setup>(*description, options);
  description.reset();
  if (setup->mode == scene::Mode::classic &&
      (options.seconds || options.noise || options.strategy)) {
    fmt::print(stderr,
               "lancer: warning: --time, --noise and --strategy only apply to --mode path\n");
  }
  const render::Renderer renderer(std::move(setup));
  seconds.build = stopwatch.lap();

  const InterruptsDeferred deferred;
  const render::Rendering rendering = [&] {
    ProgressBar bar(!command.quiet);
    return renderer.render([&](double fraction_done) {
      bar.update(fraction_done);
      return !was_interrupted();
    });
  }();
  if (!rendering.is_complete) return exit_interrupted;
  seconds.render = stopwatch.lap();

  write_image(output, rendering.image, renderer.setup().view_transform, rendering.layers, alpha);
  seconds.write = stopwatch.lap();
  if (!command.quiet) fmt::print("Wrote {}\n", printable(output.string()));
  if (command.stats) print_stats(seconds, rendering);
  return exit_done;
}

}  // namespace

int run(const RenderCommand& command) {
  return run_on(command.machine, [&] { return render_and_write(command); });
}

}  // namespace lancer::cli
