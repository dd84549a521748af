#pragma once

#include "device/cpu/media.h"
#include "device/cpu/path/hit_queue.h"

namespace lancer::cpu {

/// Takes rays through their media, one stretch of each at a time.
template <size_t capacity>
class PassageQueue {
 public:
  PassageQueue(const Scene& scene, Tracer& tracer) : scene_(scene), tracer_(tracer) {}

  /// Queues the first stretch of an item's ray after `from`. Returns false if it has none.
  bool add(int item, const Ray& ray, uint32_t inside, double from, double t_max) {
    const Passage passage = next_passage(scene_, tracer_, ray, inside, from, t_max);
    if (passage.is_empty()) return false;
    parts_[item] = {ray, passage.from, passage.to};
    media_[item] = passage.media;
    items_[count_++] = item;
    return true;
  }

  /// Calls `visit(items, count, stretch, its ray with its two ends)` for each register, until none
  /// is left. That may add each of its items again.
  template <class Visit>
  HWY_INLINE void drain(Visit visit) {
    while (count_ > 0) {
      for_each_register(
          std::span(items_).first(std::exchange(count_, 0)), [&](Ints items, int count) {
            const TracedRay<Doubles> part = gather(parts_.data(), items);
            visit(items, count,
                  Stretch<Doubles>(scene_, gather(media_.data(), items),
                                   {part.ray.at(part.t), part.ray.direction}, part.t_max - part.t),
                  part);
          });
    }
  }

 private:
  const Scene& scene_;
  Tracer& tracer_;
  union {
    std::array<TracedRay<double>, capacity> parts_;  // Only set for those that are queued.
  };
  std::array<MediumSet<uint32_t>, capacity> media_;
  std::array<int, capacity + lane_count> items_;
  int count_ = 0;
};

}  // namespace lancer::cpu
