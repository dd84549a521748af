#include "device/cuda/driver.h"

#include <array>

#include <dlfcn.h>
#include <fmt/format.h>

namespace lancer::cuda {
namespace {

/// A driver runs code from any toolkit of its own major version or before.
constexpr int oldest_version = 12'000;

GpuInfo describe(int number) {
  GpuInfo info;
  call(api::get_device, &info.handle, number);
  std::array<char, 256> name{};
  call(api::get_name, name.data(), name.size() - 1, info.handle);
  info.name = name.data();
  call(api::get_attribute, &info.major, api::major_capability, info.handle);
  call(api::get_attribute, &info.minor, api::minor_capability, info.handle);
  call(api::get_attribute, &info.multiprocessors, api::multiprocessors, info.handle);
  call(api::get_attribute, &info.double_slowdown, api::double_slowdown, info.handle);
  call(api::get_total_memory, &info.bytes, info.handle);
  return info;
}

}  // namespace

void* find_in_driver(const char* symbol) {
  static void* const library = [] {
    void* loaded = dlopen("libcuda.so.1", RTLD_NOW);
    if (loaded == nullptr) throw GpuError(fmt::format("there is no NVIDIA driver ({})", dlerror()));
    return loaded;
  }();
  void* function = dlsym(library, symbol);
  if (function == nullptr) throw GpuError(fmt::format("the NVIDIA driver has no {}", symbol));
  return function;
}

void require_success(int status, const char* symbol) {
  if (status == api::success) return;
  if (status == api::out_of_memory) throw GpuError("the GPU does not have enough free memory");
  const char* text = nullptr;
  status_of(api::describe_status, status, &text);
  throw GpuError(fmt::format("the NVIDIA driver reports: {} (error {} from {})",
                             text != nullptr ? text : "a fault", status, symbol));
}

std::vector<GpuInfo> list_gpus() {
  int version = 0;
  call(api::get_version, &version);
  if (version < oldest_version)
    throw GpuError(fmt::format(
        "the NVIDIA driver is too old: it has CUDA {}.{}, and Lancer needs 12.0, which came with "
        "driver 525",
        version / 1000, version % 1000 / 10));

  int count = 0;
  if (const int status = status_of(api::init, 0); status != api::no_device) {
    require_success(status, api::init.symbol);
    call(api::count_devices, &count);
  }
  if (count == 0) throw GpuError("the NVIDIA driver finds no GPU");
  std::vector<GpuInfo> all;
  all.reserve(count);
  for (int number = 0; number < count; ++number) all.push_back(describe(number));
  return all;
}

}  // namespace lancer::cuda
