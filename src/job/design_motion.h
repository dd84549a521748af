#pragma once

#include <functional>

#include "job/staging.h"

namespace lancer::job {

/// An OpenSCAD design that moves with $t, and so is read again for each frame.
class DesignMotion {
 public:
  using Load = std::function<scene::Description(double time)>;

  /// $t goes from 0 to 1 in `cycle` frames. Reads the design at times all through that, to frame
  /// it.
  DesignMotion(Load load, int cycle, Options options);

  scene::Description at(int frame) const;
  /// A view and a floor that leave room for the whole cycle, and so keep still.
  const StagedScene& framing() const { return framing_; }

 private:
  Load load_;
  int cycle_;
  StagedScene framing_;
};

}  // namespace lancer::job
