#pragma once

#include <numeric>

#include <hwy/cache_control.h>

#include "device/cpu/path/interactions.h"
#include "device/cpu/path_stages.h"
#include "kernel/integrator/path/hit_order.h"

namespace lancer::cpu {

/// Calls `visit(indices, count)` for each register of `items`. Lanes from `count` on repeat the
/// last, so that all are valid and a stage needs no mask.
template <class Visit>
HWY_INLINE void for_each_register(std::span<const int> items, Visit visit) {
  for (size_t first = 0; first < items.size(); first += lane_count) {
    const int count = std::min<int>(lane_count, items.size() - first);
    visit(select(Bools::first(count), Ints::load(&items[first]), items[first + count - 1]), count);
  }
}

/// Hits that wait to be shaded. They come out sorted.
class HitQueue {
 public:
  explicit HitQueue(const Scene& scene) : scene_(scene) {}

  void add(int item, const Hit& hit) {
    const uint32_t key = Order::key_of(scene_, hit);
    if (scene_.geometry.primitives[hit.primitive].shape.kind == ShapeKind::mesh)
      hwy::Prefetch(&scene_.geometry.meshes.triangles[hit.face]);
    entries_[count_++] = {item, key};
    ++starts_[key + 1];
  }

  /// Calls `shade(kind, indices, count)`, as `for_each_register` does, and is then empty.
  template <class Shade>
  HWY_INLINE void drain(Shade shade) {
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto [item, key] : std::span(entries_).first(count_)) sorted_[starts_[key]++] = item;
    int first = 0;
    for (uint32_t kind = 0; kind < Order::kinds; ++kind) {
      const int end = starts_[(kind + 1) * Order::keys_a_kind - 1];
      for_each_register(std::span(sorted_).subspan(first, end - first), [&](Ints items, int count) {
        shade(static_cast<HitKind>(kind), items, count);
      });
      first = end;
    }
    starts_.fill(0);
    count_ = 0;
  }

 private:
  using Order = HitOrder<16>;

  struct Entry {
    int item;
    uint32_t key;
  };

  const Scene& scene_;
  std::array<Entry, max_slots> entries_;
  std::array<int, max_slots + lane_count> sorted_;
  std::array<int, Order::keys + 1> starts_{};
  int count_ = 0;
};

}  // namespace lancer::cpu
