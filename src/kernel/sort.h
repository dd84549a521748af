#pragma once

#include <algorithm>
#include <span>

namespace lancer::kernel {

/// By rising `key`. Unlike `std::sort` it does not recurse, for which a GPU has no room.
template <class T, class Key>
void sort_by(std::span<T> items, Key key) {
  constexpr size_t few = 16;
  if (items.size() > few) {
    std::ranges::make_heap(items, {}, key);
    std::ranges::sort_heap(items, {}, key);
    return;
  }
  for (size_t i = 1; i < items.size(); ++i) {
    const T item = items[i];
    size_t at = i;
    for (; at > 0 && key(item) < key(items[at - 1]); --at) items[at] = items[at - 1];
    items[at] = item;
  }
}

}  // namespace lancer::kernel
