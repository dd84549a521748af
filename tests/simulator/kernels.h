#pragma once

#include <cstdint>
#include <string_view>

namespace lancer::simulator {

/// Null if there is none of that name.
void* find_kernel(std::string_view name);

/// Runs its threads on the host's, in an order that differs from launch to launch.
void run_kernel(void* kernel, uint32_t threads, void** parameters, long dimmed);

}  // namespace lancer::simulator
