#pragma once

#include "device/cpu/lane_structs.h"
#include "device/ray_log.h"
#include "kernel/guiding/vertex.h"

namespace lancer::cpu {

/// One test for a register of paths costs nothing, so inspecting runs the very code that renders.
struct LaneObserver {
  device::RayLog* log = nullptr;
  std::vector<kernel::GuideVertex<float>>* vertices = nullptr;
  uint32_t lanes = 0;  ///< A bit for each that has a path of its own.

  template <class Write>
  void report(Bools chosen, Write write) const {
    if (log != nullptr) [[unlikely]]
      for_each_bit(lanes & bits_of(chosen), [&](int i) { write(*log, i); });
  }

  bool is_training() const { return vertices != nullptr; }
  UInts next_vertex() const {
    return UInts(min(Ints::iota(), std::popcount(lanes) - 1) + vertices->size());
  }
  HWY_NOINLINE void add_vertex(const kernel::GuideVertex<Floats>& vertex) const {
    const UInts indices = next_vertex();
    vertices->resize(vertices->size() + std::popcount(lanes));
    scatter(vertices->data(), indices, vertex);
  }

  /// Gives a vertex the light that one of its rays has found.
  void credit(uint32_t vertex, uint32_t slot, Rgb light) const {
    if (vertex != kernel::none) (*vertices)[vertex].light[slot] += average(light);
  }
};

}  // namespace lancer::cpu
