#pragma once

#include <cstdint>

// All that the stages need of the machine. gpu.cu defines these for a card, and the simulator of
// the tests for the host.

namespace lancer::cuda {

inline constexpr uint32_t block_size = 128;

/// Within one launch.
uint32_t thread_index();
uint32_t thread_count();

/// Adds one, atomically, and returns what was there.
uint32_t take_ticket(uint32_t& counter);

}  // namespace lancer::cuda
