#include "compile/bvh/sah.h"

#include <algorithm>

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace lancer::compile {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Corner = FloatBox::Corner;

constexpr FloatBox::Tag floats;
constexpr hn::RebindToSigned<FloatBox::Tag> integers;
constexpr int max_bins = 32;
constexpr size_t worth_a_thread = 32'768;

FloatBox box_of(const BvhReference& reference) {
  const auto corner = [](const Vec3f& point) {
    // The id after it could be a denormal, which is slow to add.
    return hn::IfThenElseZero(hn::FirstN(floats, 3), hn::Load(floats, &point.x));
  };
  return {corner(reference.low), corner(reference.high)};
}

/// Lengths are multiplied by `scale`, so that the areas of any scene fit a float.
float half_area(const FloatBox& box, float scale) {
  const Corner size = hn::Max(box.high - box.low, hn::Zero(floats)) * hn::Set(floats, scale);
  const Corner faces = size * hn::Per4LaneBlockShuffle<3, 0, 2, 1>(size);
  return hn::GetLane(faces + hn::Broadcast<1>(faces) + hn::Broadcast<2>(faces));
}

/// A leaf's references are tested side by side, so each costs little once the leaf is there.
float count_cost(uint32_t count, uint32_t leaf_size) {
  constexpr float share_by_reference = 0.3F;
  const uint32_t leaves = (count + leaf_size - 1) >> std::countr_zero(leaf_size);
  return (1 - share_by_reference) * static_cast<float>(leaves * leaf_size) +
         share_by_reference * static_cast<float>(count);
}

class Binning {
 public:
  explicit Binning(const ReferenceRange& range)
      : count_(static_cast<int>(std::min<size_t>(max_bins, 4 + range.references.size() / 8))),
        low_(range.centers.low) {
    const Corner size = range.centers.high - range.centers.low;
    scale_ = hn::IfThenElseZero(size > hn::Set(floats, 1e-30F),
                                hn::Set(floats, static_cast<float>(count_) - 0.01F) / size);
  }

  int count() const { return count_; }

  /// Along each axis.
  hn::Vec<decltype(integers)> bins_of(const FloatBox& box) const {
    return hn::ConvertInRangeTo(integers, (box.low + box.high - low_) * scale_);
  }

 private:
  int count_;
  Corner low_, scale_;
};

struct Bin {
  FloatBox box;
  uint32_t count = 0;

  void add(const FloatBox& more, uint32_t number) {
    box.add(more);
    count += number;
  }
};

/// Small ranges are the most numerous, and use few bins, so only those are cleared.
union Bins {
  explicit Bins(int count) { std::fill_n(of.begin(), count, std::array<Bin, 3>{}); }
  std::array<std::array<Bin, 3>, max_bins> of;  ///< [bin][axis]
};

void fill_bins(std::span<const BvhReference> references, const Binning& binning, Bins& bins) {
  for (const BvhReference& reference : references) {
    const FloatBox box = box_of(reference);
    alignas(16) std::array<int32_t, 4> bin;
    hn::Store(binning.bins_of(box), integers, bin.data());
    for (int axis = 0; axis < 3; ++axis) bins.of[bin[axis]][axis].add(box, 1);
  }
}

Bins bins_on_all_threads(std::span<const BvhReference> references, const Binning& binning) {
  return tbb::parallel_reduce(
      tbb::blocked_range<size_t>(0, references.size(), worth_a_thread), Bins(max_bins),
      [&](const tbb::blocked_range<size_t>& some, Bins bins) {
        fill_bins(references.subspan(some.begin(), some.size()), binning, bins);
        return bins;
      },
      [](Bins a, const Bins& b) {
        for (int i = 0; i < max_bins; ++i) {
          for (int axis = 0; axis < 3; ++axis)
            a.of[i][axis].add(b.of[i][axis].box, b.of[i][axis].count);
        }
        return a;
      });
}

struct Plane {
  int axis = 0;
  int bin = 0;  ///< The first of the second half; 0 if there is no such plane.
};

Plane cheapest_plane(const ReferenceRange& range, const Binning& binning, uint32_t leaf_size) {
  Bins bins(binning.count());
  if (range.references.size() > 2 * worth_a_thread) {
    bins = bins_on_all_threads(range.references, binning);
  } else {
    fill_bins(range.references, binning, bins);
  }
  const float scale = 1 / hn::ReduceMax(floats, range.box.high - range.box.low);
  const auto cost = [&](const Bin& bin) {
    return bin.count == 0 ? std::numeric_limits<float>::infinity()
                          : half_area(bin.box, scale) * count_cost(bin.count, leaf_size);
  };
  Plane best;
  float least = std::numeric_limits<float>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    std::array<float, max_bins> cost_from;
    Bin after;
    for (int i = binning.count() - 1; i > 0; --i) {
      after.add(bins.of[i][axis].box, bins.of[i][axis].count);
      cost_from[i] = cost(after);
    }
    Bin before;
    for (int i = 1; i < binning.count(); ++i) {
      before.add(bins.of[i - 1][axis].box, bins.of[i - 1][axis].count);
      const float total = cost(before) + cost_from[i];
      best = total < least ? Plane{axis, i} : best;
      least = std::min(least, total);
    }
  }
  return best;
}

/// With no branch, since nothing predicts a reference's side. Returns the size of the first half.
size_t partition(std::span<BvhReference> references, const Binning& binning, Plane plane) {
  const auto limit = hn::IfThenElseZero(hn::Iota(integers, 0) == hn::Set(integers, plane.axis),
                                        hn::Set(integers, plane.bin));
  size_t first_half = 0;
  for (BvhReference& reference : references) {
    const bool is_first = !hn::AllFalse(integers, binning.bins_of(box_of(reference)) < limit);
    std::swap(reference, references[first_half]);
    first_half += static_cast<size_t>(is_first);
  }
  return first_half;
}

}  // namespace

Bounds FloatBox::widened() const {
  const auto point = [](Corner corner) {
    return Vec3{hn::ExtractLane(corner, 0), hn::ExtractLane(corner, 1), hn::ExtractLane(corner, 2)};
  };
  return {point(low), point(high)};
}

ReferenceRange range_of(std::span<BvhReference> references) {
  FloatBox all;
  FloatBox centers;
  for (const BvhReference& reference : references) {
    const FloatBox box = box_of(reference);
    all.add(box);
    centers.add({box.low + box.high, box.low + box.high});
  }
  return {references, all, centers};
}

double leaf_cost(const ReferenceRange& range, uint32_t leaf_size) {
  return range.box.widened().half_area() * count_cost(range.references.size(), leaf_size);
}

std::array<ReferenceRange, 2> split(const ReferenceRange& range, uint32_t leaf_size,
                                    bool by_count) {
  const std::span<BvhReference> all = range.references;
  size_t first_half = all.size() / 2;
  if (all.size() > 2 && !by_count) {
    const Binning binning(range);
    if (const Plane plane = cheapest_plane(range, binning, leaf_size); plane.bin > 0)
      first_half = partition(all, binning, plane);
  }
  return {range_of(all.first(first_half)), range_of(all.subspan(first_half))};
}

}  // namespace lancer::compile
