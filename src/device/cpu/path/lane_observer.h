#pragma once

#include "device/cpu/lane_structs.h"
#include "device/ray_log.h"

namespace lancer::cpu {

/// One test for a register of paths costs nothing, so inspecting runs the very code that renders.
struct LaneObserver {
  device::RayLog* log = nullptr;
  uint32_t lanes = 0;  ///< A bit for each that has a path of its own.

  template <class Write>
  void report(Bools chosen, Write write) const {
    if (log != nullptr) [[unlikely]]
      for_each_bit(lanes & bits_of(chosen), [&](int i) { write(*log, i); });
  }
};

}  // namespace lancer::cpu
