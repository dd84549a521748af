// The stages, as kernels for a card. The pragma makes every function in the headers one that a
// card may run, the standard library's too, so that none needs a mark.

#define DEVICE __attribute__((device))

// It cannot cover `operator new`, which Clang declares itself. It must cover what <new> uses.
#pragma clang force_cuda_host_device begin
#include <bits/exception.h>
#pragma clang force_cuda_host_device end
#include <new>
DEVICE inline void* operator new(std::size_t, void* place) { return place; }
DEVICE inline void operator delete(void*, void*) {}

#pragma clang force_cuda_host_device begin
#include "device/cuda/kernels/stages.h"

uint32_t lancer::cuda::thread_index() {
  return __nvvm_read_ptx_sreg_ctaid_x() * block_size + __nvvm_read_ptx_sreg_tid_x();
}

uint32_t lancer::cuda::thread_count() { return __nvvm_read_ptx_sreg_nctaid_x() * block_size; }

/// Atomics on one address take turns, so the threads of a warp that share a counter send only one.
uint32_t lancer::cuda::take_ticket(uint32_t& counter) {
  const uint32_t peers =
      __nvvm_match_any_sync_i64(__nvvm_activemask(), reinterpret_cast<int64_t>(&counter));
  const int rank = std::popcount(peers & __nvvm_read_ptx_sreg_lanemask_lt());
  int first = 0;
  if (rank == 0)
    first = __nvvm_atom_add_gen_i(reinterpret_cast<int*>(&counter), std::popcount(peers));
  return __nvvm_shfl_sync_idx_i32(peers, first, std::countr_zero(peers), 31) + rank;
}

void lancer::kernel::fetch_quad(const TextureMap& map, int level, int x, int y, void* quad) {
  cuda::fetch_from_pyramid(map, level, x, y, quad);
}

// Rounded exactly, which libdevice's are not.
extern "C" double sqrt(double x) noexcept { return __nvvm_sqrt_rn_d(x); }
extern "C" float sqrtf(float x) noexcept { return __nvvm_sqrt_rn_f(x); }

// The other functions of <cmath> that Clang leaves as calls come from NVIDIA's libdevice.
#define FROM_LIBDEVICE(T, name, parameters, arguments) \
  extern "C" T __nv_##name parameters;                 \
  extern "C" T name parameters noexcept { return __nv_##name arguments; }
FROM_LIBDEVICE(double, fma, (double x, double y, double z), (x, y, z))
FROM_LIBDEVICE(float, fmaf, (float x, float y, float z), (x, y, z))
FROM_LIBDEVICE(double, cbrt, (double x), (x))
FROM_LIBDEVICE(double, exp, (double x), (x))
FROM_LIBDEVICE(double, atan2, (double y, double x), (y, x))
FROM_LIBDEVICE(float, powf, (float x, float y), (x, y))
FROM_LIBDEVICE(double, nextafter, (double x, double y), (x, y))
#pragma clang force_cuda_host_device end

#define KERNEL(name, blocks, function)                                             \
  extern "C" __attribute__((global, launch_bounds(block_size, blocks))) void name( \
      const Job* __restrict__ job, Extent extent) {                                \
    lancer::cuda::function(*job, extent);                                          \
  }

namespace lancer::cuda::kernels {
LANCER_FOR_EACH_KERNEL(KERNEL)
}
