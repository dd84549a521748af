#pragma once

#include "render/partition.h"
#include "render/scheduler.h"
#include "render/setup.h"

namespace lancer::render {

/// Decides which pixels of an adaptive render have had enough. It reads only the scene and the
/// film, so threads, ranks and resuming change nothing.
///
/// A pixel that stopped because of its own samples would stop more often when those were too dark.
/// So it goes by its tile, and by its neighbours.
class StoppingRule {
 public:
  StoppingRule(const Setup& setup, const Partition& partition, const Communicator& communicator)
      : setup_(setup), partition_(partition), communicator_(communicator), tiles_(setup.size()) {}

  /// All ranks must call it. Returns about how many samples this one has still to take.
  double finish_clean_pixels(RenderState& state);

 private:
  class Findings;

  void examine(const RenderState& state, int tile, Findings& findings) const;
  bool must_go_on(const Findings& findings, int tile, uint32_t done) const;

  const Setup& setup_;
  const Partition& partition_;
  const Communicator& communicator_;
  Tiles tiles_;
  /// For each pixel. They are only sought once the first picture has been shown.
  std::vector<uint32_t> fewest_samples_;
};

}  // namespace lancer::render
