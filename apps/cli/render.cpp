#include <fmt/format.h>

#include "base/text.h"
#include "device/cuda/device.h"
#include "job/render_job.h"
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
  const auto load = [&] {
    if (communicator->is_root()) return load_and_report(command.scene, command.load).description;
    Diagnostics printed_by_the_root;
    return load_scene(command.scene, printed_by_the_root, command.load);
  };
  const auto report = [&](const std::filesystem::path& image, const job::Rendering& rendering,
                          const job::Timings& seconds) {
    if (!command.quiet) print_result(fmt::format("Wrote {}\n", printable(image.string())));
    if (command.stats) print_result(stats_text(seconds, rendering));
  };
  return run_on(spec.machine, [&] {
    return job::run_render_job(spec, *communicator, {load, {tell, warn}, report})
               ? exit_done
               : exit_interrupted;
  });
}

}  // namespace lancer::cli
