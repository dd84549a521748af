#include <fmt/format.h>

#include "base/text.h"
#include "device/cuda/device.h"
#include "job/batch.h"
#include "launch.h"
#include "machine.h"
#include "stats.h"
#include "streams.h"

namespace lancer::cli {

int run(const RenderCommand& command) {
  job::Spec spec = command;
  claim_cores(spec.machine);
  if (std::shared_ptr<cuda::Device>& gpu = spec.options.gpu) {
    gpu = std::make_shared<cuda::Device>(gpu->number(), rank_on_machine());
    gpu->on_fault = warn;
  }
  const std::unique_ptr<render::Communicator> communicator = join_ranks();
  const auto load = [&](const std::filesystem::path& scene, const LoadOptions& options) {
    if (communicator->is_root()) return load_and_report(scene, options).description;
    Diagnostics printed_by_the_root;
    return load_scene(scene, printed_by_the_root, options);
  };
  const auto on_written = [&](const std::filesystem::path& output) {
    if (!command.quiet) print_result(fmt::format("Wrote {}\n", printable(output.string())));
  };
  const auto on_rendered = [&](const job::Rendering& rendering, const job::Timings& seconds) {
    if (command.stats) print_result(stats_text(seconds, rendering));
  };
  return run_on(spec.machine, [&] {
    const job::BatchEnd end = run_batch(spec, command.scenes, *communicator,
                                        {load, {tell, warn}, on_written, on_rendered});
    if (end == job::BatchEnd::interrupted) return exit_interrupted;
    return end == job::BatchEnd::done ? exit_done : exit_failed;
  });
}

}  // namespace lancer::cli
