#pragma once

#include <cstdint>
#include <vector>

#include <sys/mman.h>

namespace lancer {

/// Reserves room for a large table that is read at random. In pages of 4 KB, nearly every read
/// would first wait for its address to be translated. It is only advice, which the system may
/// ignore.
template <class Table>
void reserve_huge_pages(Table& table, size_t count) {
  using T = Table::value_type;
  constexpr size_t page = 4096;
  table.reserve(count);
  const size_t skipped = -reinterpret_cast<uintptr_t>(table.data()) % page;
  if (count * sizeof(T) > 512 * page)
    madvise(reinterpret_cast<char*>(table.data()) + skipped, count * sizeof(T) - skipped,
            MADV_HUGEPAGE);
}

/// Such a table, of default values.
template <class T>
std::vector<T> large_table(size_t count) {
  std::vector<T> table;
  reserve_huge_pages(table, count);
  table.resize(count);
  return table;
}

}  // namespace lancer
