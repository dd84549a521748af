#include "kernels.h"

#include <atomic>
#include <map>

#include <tbb/parallel_for.h>

#include "device/cuda/kernels/stages.h"

namespace lancer::cuda {
namespace {

thread_local uint32_t own_index = 0, launched_threads = 0;

using Kernel = void (*)(const Job&, Extent);

const std::map<std::string_view, Kernel>& all_kernels() {
#define KERNEL(name, blocks, function) {#name, function},
  static const std::map<std::string_view, Kernel> all{LANCER_FOR_EACH_KERNEL(KERNEL)};
  return all;
}

}  // namespace

uint32_t thread_index() { return own_index; }
uint32_t thread_count() { return launched_threads; }
uint32_t take_ticket(uint32_t& counter) { return std::atomic_ref(counter)++; }

}  // namespace lancer::cuda

void lancer::kernel::fetch_quad(const TextureMap& map, int level, int x, int y, void* quad) {
  cuda::fetch_from_pyramid(map, level, x, y, quad);
}

namespace lancer::simulator {

void* find_kernel(std::string_view name) {
  const auto found = cuda::all_kernels().find(name);
  return found == cuda::all_kernels().end() ? nullptr : reinterpret_cast<void*>(found->second);
}

void run_kernel(void* kernel, uint32_t threads, void** parameters, long dimmed) {
  static std::atomic<uint32_t> launches = 0;
  const uint32_t shift = kernel::mix_bits32(++launches) % threads;
  const cuda::Job& job = **static_cast<const cuda::Job**>(parameters[0]);
  const cuda::Extent extent = *static_cast<const cuda::Extent*>(parameters[1]);
  if (kernel == find_kernel("add_results_to_pixels") &&
      dimmed > (job.precision == cuda::Precision::floats ? 0 : 1)) {
    for (kernel::PathResult& result : std::span(job.batch.results, extent.count * job.batch.length))
      result.color = 0.5F * result.color;
  }
  tbb::parallel_for(tbb::blocked_range(0U, threads, cuda::block_size), [&](const auto& range) {
    cuda::launched_threads = threads;
    for (uint32_t i = range.begin(); i < range.end(); ++i) {
      cuda::own_index = (i + shift) % threads;
      reinterpret_cast<cuda::Kernel>(kernel)(job, extent);
    }
  });
}

}  // namespace lancer::simulator
