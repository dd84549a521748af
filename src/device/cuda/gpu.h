#pragma once

#include <memory>
#include <span>

#include "device/cuda/driver.h"

namespace lancer::cuda {

/// One card, with Lancer's kernels loaded. Any thread may use it. Whatever fails throws `GpuError`.
class Gpu {
 public:
  /// In the card's memory, and so not to be read by the host. It must not outlive its `Gpu`.
  using Buffer = std::shared_ptr<void>;

  explicit Gpu(GpuInfo info);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  const GpuInfo& info() const { return info_; }
  size_t free_bytes() const;

  Buffer allocate(size_t bytes) const;
  Buffer copy_of(const void* from, size_t bytes) const;
  void upload(void* to, const void* from, size_t bytes) const;
  /// Waits for all launches, and so is where their faults are thrown.
  void download(void* to, const void* from, size_t bytes) const;
  void clear(void* at, size_t bytes) const;

  /// `parameters` point to the kernel's own.
  void launch(const std::string& kernel, uint32_t blocks, std::span<void*> parameters) const;

 private:
  /// A program that uses the library may have a context of its own, which is put back.
  template <class... Parameters>
  int status_in_context(api::Function<Parameters...> function,
                        std::type_identity_t<Parameters>... arguments) const;
  template <class... Parameters>
  void call_in_context(api::Function<Parameters...> function,
                       std::type_identity_t<Parameters>... arguments) const;

  GpuInfo info_;
  std::shared_ptr<void> context_, module_;
};

/// The compiled kernels. It is empty if Lancer was built without the tools for them.
std::span<const char> gpu_code();

/// For messages, as in "1.5 GB".
std::string bytes_in_words(size_t bytes);

}  // namespace lancer::cuda
