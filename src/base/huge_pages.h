#pragma once

#include <cstdint>
#include <vector>

#include <sys/mman.h>

namespace lancer {

/// Reserves room for a large table that is read at random. In pages of 4 KB, nearly every read
/// would first wait for its address to be translated. It is only advice, which the system may
/// ignore.
template <class T>
void reserve_huge_pages(std::vector<T>& table, size_t count) {
  constexpr size_t page = 4096;
  table.reserve(count);
  const size_t skipped = -reinterpret_cast<uintptr_t>(table.data()) % page;
  if (count * sizeof(T) > 512 * page)
    madvise(reinterpret_cast<char*>(table.data()) + skipped, count * sizeof(T) - skipped,
            MADV_HUGEPAGE);
}

}  // namespace lancer
