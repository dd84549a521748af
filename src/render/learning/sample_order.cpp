#include "render/learning/sample_order.h"

#include <numeric>

#include "math/random.h"

namespace lancer::render {

SampleOrder::SampleOrder(ImageSize size)
    : size_(size),
      area_(size.area()),
      stride_(static_cast<uint64_t>(golden_fraction * static_cast<double>(area_))) {
  while (std::gcd(stride_, area_) != 1) ++stride_;
}

std::vector<kernel::PixelSample> SampleOrder::between(uint64_t first, uint64_t end) const {
  std::vector<kernel::PixelSample> samples;
  samples.reserve(end - first);
  for (uint32_t index = sample_at(first); start_of(index) < end; ++index) {
    const uint64_t start = start_of(index) - first;
    uint64_t rank = 0;
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        if (start + rank < end - first) samples.push_back({x, y, index});
        rank += rank + stride_ < area_ ? stride_ : stride_ - area_;
      }
    }
  }
  return samples;
}

}  // namespace lancer::render
