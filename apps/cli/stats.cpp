#include "stats.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <tbb/task_arena.h>

#include "render/instruction_set.h"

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

void print_stats(const Timings& seconds, const render::Rendering& rendering) {
  const double tracing = seconds.render - seconds.checkpoints - rendering.denoising_seconds;
  fmt::print("image            {}x{}\n", rendering.image.width(), rendering.image.height());
  fmt::print("samples a pixel  {:.7g}\n", std::round(10 * rendering.samples) / 10);
  fmt::print("load             {:.3f} s\n", seconds.load);
  fmt::print("build            {:.3f} s\n", seconds.build);
  fmt::print("render           {:.3f} s\n", tracing);
  if (seconds.checkpoints > 0) fmt::print("checkpoints      {:.3f} s\n", seconds.checkpoints);
  if (rendering.denoising_seconds > 0)
    fmt::print("denoise          {:.3f} s\n", rendering.denoising_seconds);
  fmt::print("write            {:.3f} s\n", seconds.write);
  fmt::print("rays             {}, {:.1f} million a second\n", rendering.rays,
             static_cast<double>(rendering.rays) / tracing / 1e6);
  fmt::print("peak memory      {:.0f} MB\n", peak_megabytes());
  fmt::print("threads          {}\n", tbb::this_task_arena::max_concurrency());
  fmt::print("instruction set  {}\n", render::instruction_set_name());
}

}  // namespace lancer::cli
