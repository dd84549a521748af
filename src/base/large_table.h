#pragma once

#include <cstddef>
#include <vector>

namespace lancer {

/// Has all threads map the pages of new memory, in bulk. One fault for each page, on one thread,
/// takes longer than most passes over a mesh. It is only advice, which the system may ignore.
void map_pages(void* start, size_t bytes);

/// Makes room in a vector or a string that is about to be filled.
template <class Table>
void reserve_mapped(Table& table, size_t count) {
  table.reserve(count);
  map_pages(table.data() + table.size(),
            (count - table.size()) * sizeof(typename Table::value_type));
}

/// Of default values.
template <class T>
std::vector<T> large_table(size_t count) {
  std::vector<T> table;
  reserve_mapped(table, count);
  table.resize(count);
  return table;
}

}  // namespace lancer
