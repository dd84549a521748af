// lancer-gpu-pack render SCENE -o FILE [options]: writes a scene for lancer-gpu-trial.

#include <cstdio>

#include <tbb/parallel_for.h>

#include "arguments.h"
#include "base/stopwatch.h"
#include "device/cuda/portable_scene.h"
#include "job/renderer.h"
#include "render/path_tracers.h"
#include "trial_file.h"

namespace lancer::gpu_trial {
namespace {

std::vector<Rgb> cpu_picture(render::PathTracers& tracers, ImageSize size, uint32_t first,
                             uint32_t end) {
  std::vector<kernel::PixelSums> sums(size.area());
  const render::Tiles tiles(size);
  tbb::parallel_for(0, tiles.count(), [&](int tile) {
    cpu::PerRay<render::Pixel> room;
    tracers.render({tiles.pixels(tile, room), first, end}, nullptr,
                   [&](const kernel::PixelSample& sample, const kernel::PathResult& result) {
                     std::ignore = sums[render::index_of({sample.x, sample.y}, size)].add(result);
                   });
  });
  std::vector<Rgb> picture;
  picture.reserve(sums.size());
  for (const kernel::PixelSums& pixel : sums) picture.push_back(to_rgb(pixel.color / pixel.count));
  return picture;
}

void pack(cli::RenderCommand spec) {
  spec.options.mode = spec.load.mode = scene::Mode::path;
  spec.options.shutter = 0;
  Diagnostics diagnostics;
  const job::Renderer renderer(load_scene(spec.scenes.front(), diagnostics, spec.load),
                               spec.options);
  const render::Setup& setup = renderer.setup();

  // They come after those that train the guide, and all gather from one pass of photons.
  const uint32_t first = 1U << 20U;
  const uint32_t end = first + spec.options.samples.value_or(64);
  render::PathTracers tracers(setup);
  tracers.prepare(first, end);
  const Stopwatch stopwatch;
  const std::vector<Rgb> picture = cpu_picture(tracers, setup.size(), first, end);
  const double seconds = stopwatch.seconds();

  const cuda::PortableScene scene(setup.compiled.accelerator, setup.compiled.appearance, nullptr);
  cuda::Globals globals = scene.globals(setup.scene(), setup.path);
  globals.caustics = tracers.aids().caustics;
  globals.guide = tracers.aids().guide;
  write_trial(spec.output, {globals, setup.size().width, setup.size().height, first, end,
                            setup.view_transform.gain, seconds, picture});
}

}  // namespace
}  // namespace lancer::gpu_trial

int main(int count, char** arguments) try {
  namespace cli = lancer::cli;
  const cli::Request request = cli::parse_arguments(count, arguments);
  const auto* command = std::get_if<cli::RenderCommand>(&request);
  if (command == nullptr) return cli::exit_wrong_usage;
  lancer::gpu_trial::pack(*command);
  return cli::exit_done;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lancer-gpu-pack: error: %s\n", failure.what());
  return lancer::cli::exit_failed;
}
