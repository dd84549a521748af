#pragma once

#include <numeric>

#include <hwy/cache_control.h>

#include "device/cpu/path/interactions.h"
#include "device/cpu/path_stages.h"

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

/// Hits that wait to be shaded. They come out sorted by kind of shape, then by kind of material,
/// then by material, so that the lanes of a register mostly want the same work.
class HitQueue {
 public:
  explicit HitQueue(const Scene& scene) : scene_(scene) {}

  void add(int item, const Hit& hit) {
    const Primitive& primitive = scene_.geometry.primitives[hit.primitive];
    const uint32_t leaf = hit.after != none ? hit.after : hit.before;
    const uint32_t index =
        leaf == none ? primitive.front : scene_.geometry.solids.leaves[leaf].front;
    const auto kind = static_cast<uint32_t>(kind_of_hit(scene_, primitive, Detail::textured));
    const uint32_t key =
        kind * keys_a_kind + (index == none ? 0 : key_of(scene_.materials[index], index));
    if (primitive.shape.kind == ShapeKind::mesh)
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
    for (uint32_t kind = 0; kind < kinds; ++kind) {
      const int end = starts_[(kind + 1) * keys_a_kind - 1];
      for_each_register(std::span(sorted_).subspan(first, end - first), [&](Ints items, int count) {
        shade(static_cast<HitKind>(kind), items, count);
      });
      first = end;
    }
    starts_.fill(0);
    count_ = 0;
  }

 private:
  static constexpr uint32_t kinds = 3, materials_a_class = 16, keys_a_kind = 4 * materials_a_class;

  static uint32_t key_of(const Material& material, uint32_t index) {
    const uint32_t is_complex = (material.traits & Trait::lambertian) == 0 ? 1 : 0;
    const uint32_t is_rare =
        (material.traits & (Trait::conductor | Trait::clear | Trait::emissive | Trait::layered)) !=
                0
            ? 1
            : 0;
    const uint32_t is_clear = (material.traits & Trait::clear) != 0 ? 1 : 0;
    return (is_complex + is_rare + is_clear) * materials_a_class + index % materials_a_class;
  }

  struct Entry {
    int item;
    uint32_t key;
  };

  const Scene& scene_;
  std::array<Entry, max_slots> entries_;
  std::array<int, max_slots + lane_count> sorted_;
  std::array<int, kinds * keys_a_kind + 1> starts_{};
  int count_ = 0;
};

}  // namespace lancer::cpu
