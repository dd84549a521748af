#pragma once

#include <vector>

#include "render/caustics/photon_tracer.h"

namespace lancer::render {

/// Owns the photons of one pass, each with its radius, and the trees that find them.
class PhotonIndex {
 public:
  PhotonIndex() = default;
  PhotonIndex(const Setup& setup, const Stage& stage, std::vector<Landing> landings, uint32_t pass);

  /// Sets the map's views of these.
  void fill(kernel::PhotonMap& map) const;

 private:
  class Radii;

  void add_surface_photons(std::span<const Landing> landings, const Radii& radii, uint64_t key);
  void add_volume_photons(std::span<const Landing> landings, const Radii& radii, uint64_t key);
  kernel::Bvh index(std::span<const kernel::Photon> photons, size_t first);

  std::vector<kernel::Photon> photons_, volume_photons_;
  std::vector<kernel::BvhNode> nodes_;
  kernel::Bvh tree_, coarse_tree_, volume_tree_, coarse_volume_tree_;
};

}  // namespace lancer::render
