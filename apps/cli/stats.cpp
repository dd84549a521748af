#include "stats.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <tbb/task_arena.h>

#include "device/cpu/instruction_set.h"

namespace lancer::cli {
namespace {

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
#endif
}

}  // namespace

std::string stats_text(const job::Timings& seconds, const job::Rendering& rendering) {
  const double tracing = seconds.render - seconds.checkpoints - rendering.denoising_seconds;
  std::string text =
      fmt::format("image            {}x{}\n", rendering.image.width(), rendering.image.height());
  text += fmt::format("samples a pixel  {:.7g}\n", std::round(10 * rendering.samples) / 10);
  if (rendering.invalid_samples > 0)
    text += fmt::format("invalid samples  {}\n", rendering.invalid_samples);
  text += fmt::format("load             {:.3f} s\n", seconds.load);
  text += fmt::format("build            {:.3f} s\n", seconds.build);
  text += fmt::format("render           {:.3f} s\n", tracing);
  if (seconds.checkpoints > 0)
    text += fmt::format("checkpoints      {:.3f} s\n", seconds.checkpoints);
  if (rendering.denoising_seconds > 0)
    text += fmt::format("denoise          {:.3f} s\n", rendering.denoising_seconds);
  text += fmt::format("write            {:.3f} s\n", seconds.write);
  text += fmt::format("rays             {}, {:.1f} million a second\n", rendering.rays,
                      static_cast<double>(rendering.rays) / tracing / 1e6);
  text += fmt::format("peak memory      {:.0f} MB\n", peak_megabytes());
  text += fmt::format("threads          {}\n", tbb::this_task_arena::max_concurrency());
  text += fmt::format("instruction set  {}\n", cpu::instruction_set_name());
  if (!rendering.gpu.empty()) text += fmt::format("GPU              {}\n", rendering.gpu);
  return text;
}

}  // namespace lancer::cli
