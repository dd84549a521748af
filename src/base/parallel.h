#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace lancer {

/// A run of indices. Blocks do not depend on the number of threads, so results that are gathered by
/// `number` do not either.
struct Block {
  static constexpr size_t size = 8192;
  size_t number, begin, end;
};

constexpr size_t block_count(size_t count) { return (count + Block::size - 1) / Block::size; }

/// Calls `work` on all threads, for each index under `count`. For jobs that are long.
void for_each_job(size_t count, const std::function<void(size_t)>& work);

/// Runs `here` on this thread while another runs `elsewhere`, and waits for both.
void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere);

template <class Work>
void for_each_block(size_t count, const Work& work) {
  for_each_job(block_count(count), [&](size_t number) {
    work(Block{number, number * Block::size, std::min(count, (number + 1) * Block::size)});
  });
}

/// For jobs that are very short.
template <class Work>
void for_each_index(size_t count, const Work& work) {
  for_each_block(count, [&](Block block) {
    for (size_t i = block.begin; i < block.end; ++i) work(i);
  });
}

}  // namespace lancer
