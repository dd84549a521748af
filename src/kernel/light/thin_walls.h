#pragma once

#include "math/lanes.h"
#include "math/vector.h"

// A pane or a thin shell refracts a ray twice, and lets it go on almost as it came. Shadow rays
// cross such a wall, so that lights behind it are sampled directly. Photons leave that light out,
// and a scattered ray that crosses one is still weighed against light samples.

namespace lancer::kernel {

/// What counts as thin. Like a photon's radius, it blurs light a little, and shrinks as samples
/// are added. With 0, nothing does.
struct ThinWalls {
  float max_length = 0;  ///< Of the ray within the wall.
  float max_bend = 0;    ///< In radians.

  /// For a ray that came along `before`, went `length` between two refractions and leaves along
  /// `after`.
  template <class Float>
  Mask<Float> is_crossed(Vector3<Float> before, Float length, Vector3<Float> after) const {
    return length < max_length && length_squared(after - before) < square(max_bend);
  }
};

}  // namespace lancer::kernel
