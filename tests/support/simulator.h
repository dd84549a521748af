#pragma once

#include <cstdlib>

#include <dlfcn.h>

#include "device/cuda/device.h"
#include "support/pictures.h"

namespace lancer::test {

/// From here on, the simulator is this process's NVIDIA driver.
inline void load_simulator() {
  ASSERT_NE(dlopen(LANCER_SIMULATOR, RTLD_NOW), nullptr) << dlerror();
}

/// With no training, which would leave so small a picture to the CPU.
inline Options plain(int samples, int side) {
  Options options = unbiased(samples, side);
  options.plain = true;
  return options;
}

inline Options on_gpu(Options options) {
  load_simulator();
  options.gpu = std::make_shared<cuda::Device>();
  return options;
}

/// One of the simulator's variables, for as long as this lasts.
class Simulated {
 public:
  Simulated(Text name, Text value) : name_("SIMULATED_" + name) {
    setenv(name_.c_str(), value.c_str(), 1);
  }
  Simulated(const Simulated&) = delete;
  Simulated& operator=(const Simulated&) = delete;
  ~Simulated() { unsetenv(name_.c_str()); }

 private:
  std::string name_;
};

}  // namespace lancer::test
