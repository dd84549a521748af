#pragma once

#include <cstdint>
#include <string>

namespace lancer::cpu {

/// The kernel is compiled for each of these, and the best that the processor has is used.
enum class InstructionSet : uint8_t { baseline, avx2, avx512 };

/// Keeps the process from using anything better. Call it while nothing is being rendered.
void limit_instruction_set(InstructionSet best);

/// The one in use, and its name, such as "AVX2".
InstructionSet instruction_set();
std::string instruction_set_name();

}  // namespace lancer::cpu
