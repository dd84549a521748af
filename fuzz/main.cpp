// libFuzzer's entry point. LANCER_FUZZ_FILE names the file that each input is written to, and so
// chooses the reader.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include <tbb/global_control.h>

#include "fuzz/harness.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  static const char* const chosen = std::getenv("LANCER_FUZZ_FILE");
  const char* file = chosen == nullptr ? "input.scn" : chosen;
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
  lancer::fuzz::can_render(file);
  return 0;
}
