#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "base/text.h"
#include "commands.h"
#include "device/cuda/gpu.h"
#include "streams.h"

namespace lancer::cli {
namespace {

std::string line_of(size_t number, const cuda::GpuInfo& gpu) {
  std::string obstacle;
  if (cuda::gpu_code().empty()) obstacle = "; this Lancer was built without its code for GPUs";
  if (!gpu.is_recent()) obstacle = "; too old, since Lancer needs 7.5";
  return fmt::format("cuda:{:<3}{}, {}, compute capability {}.{}{}\n", number, printable(gpu.name),
                     cuda::bytes_in_words(gpu.bytes), gpu.major, gpu.minor, obstacle);
}

}  // namespace

int run(const DevicesCommand& /*command*/) {
  print_result(fmt::format("cpu     {} threads, {}\n", tbb::this_task_arena::max_concurrency(),
                           cpu::instruction_set_name()));
  try {
    const std::vector<cuda::GpuInfo> all = cuda::list_gpus();
    for (size_t i = 0; i < all.size(); ++i) print_result(line_of(i, all[i]));
  } catch (const cuda::GpuError& failure) {
    print_result(fmt::format("cuda    none: {}\n", printable(failure.what())));
  }
  return exit_done;
}

}  // namespace lancer::cli
