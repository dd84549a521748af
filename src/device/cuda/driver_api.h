#pragma once

#include <cstddef>
#include <cstdint>

// The few functions of NVIDIA's driver that Lancer calls. They are declared here so that the build
// needs no CUDA toolkit, and tools/gpu/driver_check.cpp holds them to NVIDIA's own header.

namespace lancer::cuda::api {

/// One that returns a status.
template <class... Parameters>
struct Function {
  const char* symbol;
};

using Handle = void*;
using Address = uint64_t;

inline constexpr Function<unsigned> init{"cuInit"};
inline constexpr Function<int*> get_version{"cuDriverGetVersion"};
inline constexpr Function<int, const char**> describe_status{"cuGetErrorString"};

inline constexpr Function<int*> count_devices{"cuDeviceGetCount"};
inline constexpr Function<int*, int> get_device{"cuDeviceGet"};
inline constexpr Function<char*, int, int> get_name{"cuDeviceGetName"};
inline constexpr Function<int*, int, int> get_attribute{"cuDeviceGetAttribute"};
inline constexpr Function<size_t*, int> get_total_memory{"cuDeviceTotalMem_v2"};

inline constexpr Function<Handle*, int> retain_context{"cuDevicePrimaryCtxRetain"};
inline constexpr Function<int> release_context{"cuDevicePrimaryCtxRelease_v2"};
inline constexpr Function<Handle> push_context{"cuCtxPushCurrent_v2"};
inline constexpr Function<Handle*> pop_context{"cuCtxPopCurrent_v2"};

inline constexpr Function<Handle*, const void*> load_module{"cuModuleLoadData"};
inline constexpr Function<Handle> unload_module{"cuModuleUnload"};
inline constexpr Function<Handle*, Handle, const char*> get_kernel{"cuModuleGetFunction"};
/// The kernel, its blocks and their threads in three dimensions, shared memory, a stream, and
/// pointers to its parameters.
inline constexpr Function<Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                          unsigned, Handle, void**, void**>
    launch{"cuLaunchKernel"};

inline constexpr Function<size_t*, size_t*> get_memory{"cuMemGetInfo_v2"};
inline constexpr Function<Address*, size_t> allocate{"cuMemAlloc_v2"};
inline constexpr Function<Address> free{"cuMemFree_v2"};
inline constexpr Function<Address, const void*, size_t> upload{"cuMemcpyHtoD_v2"};
inline constexpr Function<void*, Address, size_t> download{"cuMemcpyDtoH_v2"};
inline constexpr Function<Address, unsigned char, size_t> fill{"cuMemsetD8_v2"};

// Statuses.
inline constexpr int success = 0, out_of_memory = 2, no_device = 100;
// Attributes.
inline constexpr int multiprocessors = 16, major_capability = 75, minor_capability = 76;
inline constexpr int double_slowdown = 87;

}  // namespace lancer::cuda::api
