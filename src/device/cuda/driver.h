#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "base/error.h"
#include "device/cuda/driver_api.h"

namespace lancer::cuda {

/// Anything that keeps a GPU from rendering.
class GpuError : public Error {
 public:
  using Error::Error;
};

/// Loads the driver at the first call. Throws if there is none.
void* find_in_driver(const char* symbol);

/// Throws unless it is `api::success`.
void require_success(int status, const char* symbol);

template <class... Parameters>
int status_of(api::Function<Parameters...> function,
              std::type_identity_t<Parameters>... arguments) {
  return reinterpret_cast<int (*)(Parameters...)>(find_in_driver(function.symbol))(arguments...);
}

template <class... Parameters>
void call(api::Function<Parameters...> function, std::type_identity_t<Parameters>... arguments) {
  require_success(status_of(function, arguments...), function.symbol);
}

struct GpuInfo {
  int handle = 0;
  std::string name;
  int major = 0, minor = 0;  ///< Its compute capability.
  int multiprocessors = 0;
  int double_slowdown = 0;  ///< Against floats: 2 on a card for servers, and 32 or 64 on others.
  size_t bytes = 0;

  /// Turing's is 7.5.
  bool is_recent() const { return 10 * major + minor >= 75; }
  bool has_fast_doubles() const { return double_slowdown <= 4; }
};

/// At least one. Throws if the driver is missing or too old, or finds none.
std::vector<GpuInfo> list_gpus();

}  // namespace lancer::cuda
