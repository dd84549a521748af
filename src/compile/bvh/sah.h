#pragma once

#include <hwy/highway.h>

#include "compile/bvh/builder.h"

// Splitting by the surface area heuristic, among bins along each axis (Wald, "On fast Construction
// of SAH-based Bounding Volume Hierarchies", 2007).

namespace lancer::compile {

/// A box in two SIMD registers, whose fourth lanes are unused.
struct FloatBox {
  using Tag = hwy::HWY_NAMESPACE::Full128<float>;
  using Corner = hwy::HWY_NAMESPACE::Vec<Tag>;

  Corner low = Set(Tag(), std::numeric_limits<float>::infinity());
  Corner high = Set(Tag(), -std::numeric_limits<float>::infinity());

  void add(const FloatBox& other) {
    low = Min(low, other.low);
    high = Max(high, other.high);
  }
  Bounds widened() const;
};

struct ReferenceRange {
  std::span<BvhReference> references;
  FloatBox box;
  FloatBox centers;  ///< Of the sums of their corners, which are twice their centres.
};

ReferenceRange range_of(std::span<BvhReference> references);

/// The time that a ray takes over a subtree, if up to `leaf_size` references are tested at once.
double leaf_cost(const ReferenceRange& range, uint32_t leaf_size);

/// Neither half is empty. With `by_count`, or if no plane separates them, they are halved.
std::array<ReferenceRange, 2> split(const ReferenceRange& range, uint32_t leaf_size, bool by_count);

}  // namespace lancer::compile
