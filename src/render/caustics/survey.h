#pragma once

#include <vector>

#include "render/caustics/ray_square.h"
#include "render/caustics/walks.h"
#include "render/setup.h"

namespace lancer::render {

/// Where a caustic would show in the picture, found by a coarse render's worth of scouts.
class Survey {
 public:
  Survey(const Setup& setup, Walks& walks, uint32_t scout_count);

  struct Patch {
    Vec3 position;
    double radius = 0;
    double weight = 0;  ///< About how much of the picture it makes up.
  };

  /// Places on mirrors and glass, for photons to be aimed at first.
  const std::vector<Patch>& leads() const { return leads_; }

  /// For patches that each get their `weight` of flux: how much of the picture each makes up. Light
  /// counts by its share of all the light at its place, of which `brightness` is from elsewhere.
  std::vector<double> shares_of_picture(std::span<const Patch> splats, double brightness) const;

  const Stage& stage() const { return stage_; }

 private:
  void add_primitive_leads(const Setup& setup);
  void measure(const Setup& setup);

  uint32_t scout_count_;
  std::vector<Patch> receivers_, leads_;
  std::vector<kernel::BvhNode> nodes_;
  kernel::Bvh tree_;
  Stage stage_;
};

}  // namespace lancer::render
