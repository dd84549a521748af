#pragma once

#include <bit>

#include "kernel/geometry/csg/solid.h"

namespace lancer::kernel {

enum class Verdict : uint8_t { pass, solid, empty };

constexpr Verdict verdict(GateState state) {
  if (state.firing == 0) return Verdict::pass;
  const uint64_t first = state.firing & (~state.firing + 1);
  return (state.says_solid & first) != 0 ? Verdict::solid : Verdict::empty;
}

/// A gate's state for one ray. The stamp says which, so that nothing is cleared between rays.
struct StampedGate {
  GateState state;
  uint64_t stamp = 0;
};

/// Whether a moving point is in a solid, kept up to date as the point passes through leaves.
class Gates {
 public:
  Gates(const SolidArrays& arrays, const Solid& solid, StampedGate* states, uint64_t stamp)
      : gates_(&arrays.gates[solid.first_gate]),
        owners_(&arrays.owners[solid.first_owner]),
        states_(states),
        stamp_(stamp) {}

  /// The point enters or leaves the leaf that has this slot.
  void toggle(Slot slot) {
    GateState change{uint64_t{1} << slot.bit, 0};
    while (true) {
      GateState& gate_state = state(slot.gate);
      const Verdict before = verdict(gate_state);
      gate_state.firing ^= change.firing;
      gate_state.says_solid ^= change.says_solid;
      const Verdict after = verdict(gate_state);
      if (before == after || slot.gate == 0) return;

      const Gate& gate = gates_[slot.gate];
      slot = gate.parent;
      const uint64_t bit = uint64_t{1} << slot.bit;
      change = {bit, 0};
      if (gate.is_continuation) {
        change.firing = before == Verdict::pass || after == Verdict::pass ? bit : 0;
        change.says_solid = before == Verdict::solid || after == Verdict::solid ? bit : 0;
      }
    }
  }

  bool is_solid() { return verdict(state(0)) == Verdict::solid; }

  /// The leaf whose matter is at the point; `none` in empty space.
  uint32_t owner() {
    if (!is_solid()) return none;
    uint32_t next = 0;
    while ((next & leaf_bit) == 0) {
      next = owners_[gates_[next].first_owner + std::countr_zero(state(next).firing)];
    }
    return next & ~leaf_bit;
  }

 private:
  GateState& state(uint32_t gate) {
    StampedGate& stamped = states_[gate];
    if (stamped.stamp != stamp_) stamped = {gates_[gate].outside_all, stamp_};
    return stamped.state;
  }

  const Gate* gates_;
  const uint32_t* owners_;
  StampedGate* states_;
  uint64_t stamp_;
};

}  // namespace lancer::kernel
