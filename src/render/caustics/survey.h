#pragma once

#include <vector>

#include "render/caustics/walks.h"
#include "render/setup.h"

namespace lancer::render {

/// Whether a point is so far from what is seen that it would make the floats of a box tree too
/// coarse for all the others.
inline bool is_on_horizon(Vec3 position, Vec3 center, double scale) {
  return length(position - center) > 1e3 * scale;
}

/// Where a caustic would show in the picture, found by a coarse render's worth of scouts.
class Survey {
 public:
  Survey(const Setup& setup, Walks& walks);

  struct Patch {
    Vec3 position;
    double radius = 0;
    double weight = 0;  ///< About how much of the picture it makes up.
  };

  /// Places on mirrors and glass, for photons to be aimed at first.
  const std::vector<Patch>& leads() const { return leads_; }

  /// How much a unit of flux that lands within `radius` of a point would add to the picture.
  double importance(Vec3 position, double radius) const;

  /// The middle and the size of what is seen.
  Vec3 center() const { return center_; }
  double scale() const { return scale_; }

 private:
  void add_primitive_leads(const Setup& setup);
  void measure(const Setup& setup);

  std::vector<Patch> receivers_, leads_;
  std::vector<kernel::BvhNode> nodes_;
  kernel::Bvh tree_;
  Vec3 center_;
  double scale_ = 1;
};

}  // namespace lancer::render
