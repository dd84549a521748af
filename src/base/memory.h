#pragma once

#include <cstdint>
#include <string_view>

namespace lancer {

/// The machine's memory in bytes, or less if the process or its container is capped.
uint64_t usable_memory();

/// Throws `Error` if `what` needs more than that. The system would grant it all the same, and then
/// kill this program or another.
void require_memory(double bytes, std::string_view what);

}  // namespace lancer
