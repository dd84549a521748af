#include "device/cuda/gpu.h"

#include <bit>

#include <fmt/format.h>

#include "device/cuda/kernels/threads.h"

namespace lancer::cuda {
namespace {

api::Address address_of(const void* pointer) { return std::bit_cast<api::Address>(pointer); }

}  // namespace

template <class... Parameters>
int Gpu::status_in_context(api::Function<Parameters...> function,
                           std::type_identity_t<Parameters>... arguments) const {
  if (const int status = status_of(api::push_context, context_.get()); status != api::success)
    return status;
  const int status = status_of(function, arguments...);
  api::Handle popped = nullptr;
  status_of(api::pop_context, &popped);
  return status;
}

template <class... Parameters>
void Gpu::call_in_context(api::Function<Parameters...> function,
                          std::type_identity_t<Parameters>... arguments) const {
  require_success(status_in_context(function, arguments...), function.symbol);
}

Gpu::Gpu(GpuInfo info) : info_(std::move(info)) {
  if (!info_.is_recent())
    throw GpuError(fmt::format(
        "the {} is too old: its compute capability is {}.{}, and Lancer needs 7.5 (Turing)",
        info_.name, info_.major, info_.minor));

  api::Handle handle = nullptr;
  call(api::retain_context, &handle, info_.handle);
  context_ = {handle, [this](void* /*context*/) { status_of(api::release_context, info_.handle); }};

  const int status = status_in_context(api::load_module, &handle, gpu_code().data());
  if (status != api::success && gpu_code().empty())
    throw GpuError("this Lancer was built without its code for GPUs; `make CUDA=ON` adds that");
  require_success(status, api::load_module.symbol);
  module_ = {handle, [this](void* module) { status_in_context(api::unload_module, module); }};
}

size_t Gpu::free_bytes() const {
  size_t free = 0;
  size_t total = 0;
  call_in_context(api::get_memory, &free, &total);
  return free;
}

Gpu::Buffer Gpu::allocate(size_t bytes) const {
  if (bytes == 0) return {};
  api::Address address = 0;
  call_in_context(api::allocate, &address, bytes);
  return {std::bit_cast<void*>(address),
          [this](void* memory) { status_in_context(api::free, address_of(memory)); }};
}

Gpu::Buffer Gpu::copy_of(const void* from, size_t bytes) const {
  Buffer copy = allocate(bytes);
  upload(copy.get(), from, bytes);
  return copy;
}

void Gpu::upload(void* to, const void* from, size_t bytes) const {
  if (bytes > 0) call_in_context(api::upload, address_of(to), from, bytes);
}

void Gpu::download(void* to, const void* from, size_t bytes) const {
  if (bytes > 0) call_in_context(api::download, to, address_of(from), bytes);
}

void Gpu::clear(void* at, size_t bytes) const {
  if (bytes > 0) call_in_context(api::fill, address_of(at), 0, bytes);
}

void Gpu::launch(const std::string& kernel, uint32_t blocks, std::span<void*> parameters) const {
  api::Handle function = nullptr;
  call_in_context(api::get_kernel, &function, module_.get(), kernel.c_str());
  call_in_context(api::launch, function, blocks, 1, 1, block_size, 1, 1, 0, nullptr,
                  parameters.data(), nullptr);
}

std::string bytes_in_words(size_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", megabytes)
                          : fmt::format("{:.1f} GB", megabytes / 1000);
}

}  // namespace lancer::cuda
