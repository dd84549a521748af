// Holds Lancer's declarations of the driver to NVIDIA's header. It is only compiled.

#include <string_view>
#include <type_traits>

#include <cuda.h>

#include "device/cuda/driver_api.h"

namespace {

namespace api = lancer::cuda::api;

/// Whether the two are passed alike, and what they point to is laid out alike.
template <class Ours, class Theirs>
constexpr bool is_passed_as() {
  using Own = std::remove_pointer_t<Ours>;
  if constexpr (std::is_pointer_v<Ours> && !std::is_void_v<Own>) {
    return std::is_pointer_v<Theirs> && is_passed_as<Own, std::remove_pointer_t<Theirs>>();
  } else {
    return sizeof(Ours) == sizeof(Theirs) && std::is_pointer_v<Ours> == std::is_pointer_v<Theirs>;
  }
}

template <class... Ours, class... Theirs>
constexpr bool matches(api::Function<Ours...> ours,
                       std::type_identity<CUresult(Theirs...)> /*theirs*/,
                       std::string_view symbol) {
  return ours.symbol == symbol && (is_passed_as<Ours, Theirs>() && ...);
}

// The header's macros give each name its version.
#define TEXT(name) #name
#define CHECK(ours, theirs) \
  static_assert(matches(api::ours, std::type_identity<decltype(theirs)>(), TEXT(theirs)))

CHECK(init, cuInit);
CHECK(get_version, cuDriverGetVersion);
CHECK(describe_status, cuGetErrorString);
CHECK(count_devices, cuDeviceGetCount);
CHECK(get_device, cuDeviceGet);
CHECK(get_name, cuDeviceGetName);
CHECK(get_attribute, cuDeviceGetAttribute);
CHECK(get_total_memory, cuDeviceTotalMem);
CHECK(retain_context, cuDevicePrimaryCtxRetain);
CHECK(release_context, cuDevicePrimaryCtxRelease);
CHECK(push_context, cuCtxPushCurrent);
CHECK(pop_context, cuCtxPopCurrent);
CHECK(load_module, cuModuleLoadData);
CHECK(unload_module, cuModuleUnload);
CHECK(get_kernel, cuModuleGetFunction);
CHECK(launch, cuLaunchKernel);
CHECK(get_memory, cuMemGetInfo);
CHECK(allocate, cuMemAlloc);
CHECK(free, cuMemFree);
CHECK(upload, cuMemcpyHtoD);
CHECK(download, cuMemcpyDtoH);
CHECK(fill, cuMemsetD8);

static_assert(sizeof(CUresult) == sizeof(int) && api::success == CUDA_SUCCESS);
static_assert(api::out_of_memory == CUDA_ERROR_OUT_OF_MEMORY);
static_assert(api::no_device == CUDA_ERROR_NO_DEVICE);
static_assert(api::multiprocessors == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
static_assert(api::double_slowdown == CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
static_assert(api::major_capability == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(api::minor_capability == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);

}  // namespace
