#include "base/large_table.h"

#include <cstdint>

#include <sys/mman.h>

#include "base/parallel.h"

namespace lancer {

void map_pages(void* start, size_t bytes) {
  constexpr size_t page = 4096, piece = 256 * page;
  constexpr int populate_write = 23;  // Linux 5.14 has it, and older headers do not.
  if (bytes < 2 * piece) return;
  char* first = static_cast<char*>(start) + -reinterpret_cast<uintptr_t>(start) % page;
  for_each_job((bytes - page) / piece,
               [&](size_t i) { madvise(first + i * piece, piece, populate_write); });
}

}  // namespace lancer
