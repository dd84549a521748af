#pragma once

#include <optional>
#include <vector>

#include "kernel/light/photon_map.h"
#include "kernel/light/photon_source.h"
#include "render/caustics/aim.h"
#include "render/caustics/walks.h"
#include "render/setup.h"

namespace lancer::render {

class Survey;

/// The photons of one pass at a time. A scene that can have no caustic of a small light does no
/// work here, and its map stays empty.
class Caustics {
 public:
  /// Learns where photons are worth sending, from a few trial passes.
  Caustics(const Setup& setup, const cpu::Accelerator& accelerator);

  /// The photons depend only on the scene, the seed and `pass`.
  void shoot(uint32_t pass);

  bool is_idle() const { return !aim_; }
  kernel::PhotonMap map() const {
    return {photons_,
            nodes_,
            tree_,
            volume_photons_,
            volume_tree_,
            coarse_volume_tree_,
            sources_.size() > setup_.scene().lights.size(),
            walks_.walls};
  }
  uint64_t rays_traced() const { return walks_.rays_traced(); }

 private:
  /// A photon as it lands, with the beam that it stands for.
  struct Landing {
    kernel::Photon photon;
    Aim::Hint origin;
    double beam_width;

    bool is_on_surface() const { return photon.normal != Vec3f{}; }
  };

  std::vector<Landing> trace(uint32_t count, uint64_t key);
  std::vector<Aim::Hint> first_hints(const Survey& survey) const;
  double pixel_at(const Landing& landing) const;
  double radius_for(const Landing& landing, double cluster_width) const;
  void index_surface_photons(std::span<const Landing> landings, double shrink);
  void index_volume_photons(std::span<const Landing> landings, double shrink, uint64_t key);
  kernel::Bvh index(std::span<const kernel::Photon> photons, size_t first);

  const Setup& setup_;
  Walks walks_;
  kernel::ThinWalls first_walls_;
  std::vector<kernel::PhotonSource> sources_;
  std::optional<Aim> aim_;
  Vec3 center_;
  double scale_ = 1;

  std::vector<kernel::Photon> photons_, volume_photons_;
  std::vector<kernel::BvhNode> nodes_;
  kernel::Bvh tree_, volume_tree_, coarse_volume_tree_;
};

}  // namespace lancer::render
