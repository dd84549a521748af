#pragma once

#include <optional>

#include "render/caustics/photon_index.h"

namespace lancer::render {

/// The photons of one pass at a time. A scene in which no small light has a caustic that shows does
/// next to no work here, and its map stays empty.
class Caustics {
 public:
  /// Learns whether and where photons are worth sending, from a few trial passes.
  Caustics(const Setup& setup, const cpu::Accelerator& accelerator);

  /// The photons depend only on the scene, the seed and `pass`.
  void shoot(uint32_t pass);

  bool is_idle() const { return !tracer_; }
  kernel::PhotonMap map() const;
  uint64_t rays_traced() const { return walks_.rays_traced(); }

 private:
  void add_sources_that_pay();
  void aim();
  double brightness();

  const Setup& setup_;
  const cpu::Accelerator& accelerator_;
  Walks walks_;
  kernel::ThinWalls first_walls_;
  std::optional<double> brightness_;

  Sources sources_;
  Claims claims_;
  std::optional<PhotonTracer> tracer_;
  Stage stage_;
  uint32_t photons_in_pass_ = 0;
  PhotonIndex photons_;
};

}  // namespace lancer::render
