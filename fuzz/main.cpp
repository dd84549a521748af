// libFuzzer's entry point. LANCER_FUZZ_FILE names the file that each input is written to, and so
// chooses the reader.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <random>

#include <tbb/global_control.h>

#include "fuzz/harness.h"

namespace {

std::string with_another_number(std::string text, std::minstd_rand& random) {
  constexpr auto numbers =
      std::to_array({"0", "1", "-1", "2", "3", "0.5", "-0.5", "90", "180", "360", "1e-7", "1e-15",
                     "1e-300", "1e7", "1e15", "-1e15", "1e39", "nan"});
  const size_t digit = text.find_first_of("0123456789", random() % text.size());
  if (digit == std::string::npos) return text;
  const size_t start = text.find_last_not_of("0123456789.-", digit) + 1;
  return text.replace(start, text.find_first_not_of("0123456789.e-", digit) - start,
                      numbers[random() % numbers.size()]);
}

std::string with_a_line_copied(std::string text, std::minstd_rand& random) {
  const auto some_line = [&] { return text.rfind('\n', random() % text.size()) + 1; };
  const size_t from = some_line();
  return text.insert(some_line(), text.substr(from, text.find('\n', from) - from) + '\n');
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t count, size_t room);

/// Changing bytes mostly breaks the syntax. Changing numbers and lines gets through to the
/// geometry.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t count, size_t room,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  const auto choice = random() % 8;
  if (count == 0 || choice < 3) return LLVMFuzzerMutate(bytes, count, room);
  const std::string text(bytes, bytes + count);
  return (choice == 3 ? with_a_line_copied(text, random) : with_another_number(text, random))
      .copy(reinterpret_cast<char*>(bytes), room);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  static const char* const chosen = std::getenv("LANCER_FUZZ_FILE");
  const char* file = chosen == nullptr ? "input.scn" : chosen;
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
  lancer::fuzz::can_render(file);
  return 0;
}
// NOLINTEND(readability-identifier-naming)
