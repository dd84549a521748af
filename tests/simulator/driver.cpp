// NVIDIA's driver, as far as Lancer uses it, with the host for a card. It is stricter than a real
// one, and variables of the environment make it old, small or faulty:
//
//   SIMULATED_VERSION      of CUDA, as in 12090
//   SIMULATED_GPUS         how many there are
//   SIMULATED_CAPABILITY   as in 75
//   SIMULATED_SLOWDOWN     of doubles against floats, which is 2 on a card for servers
//   SIMULATED_MEGABYTES    of memory
//   SIMULATED_FAULT        the launch that faults, counted from 1
//   SIMULATED_FAULTY_GPU   the only one on which it does
//   SIMULATED_DIMMED       1 if samples in floats come out at half their light, 2 if all do

#include <atomic>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <new>

#include "device/cuda/driver_api.h"
#include "kernels.h"

namespace {

namespace api = lancer::cuda::api;
using api::Address;
using api::Handle;

constexpr int invalid_value = 1, invalid_context = 201, not_found = 500, illegal_address = 700;
constexpr std::align_val_t alignment{256};

long setting(const char* name, long otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::strtol(text, nullptr, 10);
}

size_t total_bytes() { return 1'000'000 * setting("SIMULATED_MEGABYTES", 4000); }

std::mutex mutex;  // For the next three.
std::map<Address, size_t> allocations;
size_t used_bytes = 0;
int users = 0;

std::atomic<long> launches = 0;
std::atomic<bool> has_faulted = false, may_fault = true;
thread_local int contexts = 0;

/// After a fault, a context refuses all work.
int context_status() {
  if (contexts == 0) return invalid_context;
  return has_faulted ? illegal_address : api::success;
}

template <class Copy>
int if_allocated(Address address, size_t bytes, Copy copy) {
  if (context_status() != api::success) return context_status();
  {
    const std::scoped_lock lock(mutex);
    auto found = allocations.upper_bound(address);
    if (found == allocations.begin()) return invalid_value;
    --found;
    if (address + bytes > found->first + found->second) return invalid_value;
  }
  copy(std::bit_cast<void*>(address));
  return api::success;
}

template <class T, class Value>
int answer(T* to, Value value) {
  *to = value;
  return api::success;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

int cuInit(unsigned /*flags*/) {
  return setting("SIMULATED_GPUS", 1) > 0 ? api::success : api::no_device;
}
int cuDriverGetVersion(int* version) {
  return answer(version, setting("SIMULATED_VERSION", 12'090));
}
int cuGetErrorString(int status, const char** text) {
  return answer(text, status == illegal_address ? "an illegal memory access" : "a misused call");
}

int cuDeviceGetCount(int* count) { return answer(count, setting("SIMULATED_GPUS", 1)); }
int cuDeviceGet(int* device, int number) { return answer(device, number); }
int cuDeviceGetName(char* name, int size, int device) {
  std::snprintf(name, size, "Simulated GPU %d", device);
  return api::success;
}
int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
  const long capability = setting("SIMULATED_CAPABILITY", 75);
  if (attribute == api::multiprocessors) return answer(value, 2);
  if (attribute == api::double_slowdown) return answer(value, setting("SIMULATED_SLOWDOWN", 64));
  return answer(value, attribute == api::major_capability ? capability / 10 : capability % 10);
}
int cuDeviceTotalMem_v2(size_t* bytes, int /*device*/) { return answer(bytes, total_bytes()); }

int cuDevicePrimaryCtxRetain(Handle* context, int device) {
  const std::scoped_lock lock(mutex);
  may_fault = setting("SIMULATED_FAULTY_GPU", device) == device;
  ++users;
  return answer(context, &users);
}
int cuDevicePrimaryCtxRelease_v2(int /*device*/) {
  const std::scoped_lock lock(mutex);
  if (--users > 0) return api::success;
  if (!allocations.empty()) std::abort();
  launches = 0;
  has_faulted = false;
  return api::success;
}
int cuCtxPushCurrent_v2(Handle context) {
  if (context != &users) return invalid_context;
  ++contexts;
  return api::success;
}
int cuCtxPopCurrent_v2(Handle* context) {
  --contexts;
  return answer(context, &users);
}

int cuModuleLoadData(Handle* module, const void* /*image*/) {
  *module = &allocations;
  return context_status();
}
int cuModuleUnload(Handle /*module*/) { return context_status(); }
int cuModuleGetFunction(Handle* kernel, Handle /*module*/, const char* name) {
  *kernel = lancer::simulator::find_kernel(name);
  return *kernel == nullptr ? not_found : context_status();
}

int cuLaunchKernel(Handle kernel, unsigned blocks, unsigned /*y*/, unsigned /*z*/, unsigned threads,
                   unsigned /*block_y*/, unsigned /*block_z*/, unsigned /*shared*/,
                   Handle /*stream*/, void** parameters, void** /*extra*/) {
  if (blocks == 0) return invalid_value;
  // As on a card, it is a later call that tells of the fault.
  return if_allocated(*static_cast<Address*>(parameters[0]), 1, [&](void* /*job*/) {
    if (++launches == setting("SIMULATED_FAULT", 0) && may_fault) {
      has_faulted = true;
    } else {
      lancer::simulator::run_kernel(kernel, blocks * threads, parameters,
                                    setting("SIMULATED_DIMMED", 0));
    }
  });
}

int cuMemGetInfo_v2(size_t* free, size_t* total) {
  const std::scoped_lock lock(mutex);
  *total = total_bytes();
  *free = *total - used_bytes;
  return context_status();
}
int cuMemAlloc_v2(Address* address, size_t bytes) {
  if (context_status() != api::success) return context_status();
  if (bytes == 0) return invalid_value;
  const std::scoped_lock lock(mutex);
  if (used_bytes + bytes > total_bytes()) return api::out_of_memory;
  // A card's memory comes as it was left.
  *address = std::bit_cast<Address>(std::memset(operator new(bytes, alignment), 0xcd, bytes));
  used_bytes += allocations[*address] = bytes;
  return api::success;
}
int cuMemFree_v2(Address address) {
  const std::scoped_lock lock(mutex);
  if (contexts == 0 || !allocations.contains(address)) std::abort();
  used_bytes -= allocations.extract(address).mapped();
  operator delete(std::bit_cast<void*>(address), alignment);
  return context_status();
}
int cuMemcpyHtoD_v2(Address to, const void* from, size_t bytes) {
  return if_allocated(to, bytes, [&](void* memory) { std::memcpy(memory, from, bytes); });
}
int cuMemcpyDtoH_v2(void* to, Address from, size_t bytes) {
  return if_allocated(from, bytes, [&](void* memory) { std::memcpy(to, memory, bytes); });
}
int cuMemsetD8_v2(Address at, unsigned char value, size_t bytes) {
  return if_allocated(at, bytes, [&](void* memory) { std::memset(memory, value, bytes); });
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
