#pragma once

#include "base/limits.h"
#include "scene/description.h"

namespace lancer {

/// What pbrt and Mitsuba put on one side of a surface, or around a camera. By default, a vacuum.
struct Medium {
  Rgb absorption, scattering;
  float asymmetry = 0;
  Id<scene::TextureMap> density;

  /// Makes it what lies beyond one side of an interface.
  void put_beyond(scene::Material& side) const {
    const auto bounded = [](Rgb rate) {
      return min(grey(limits::magnitude / 2), max(black, rate));
    };
    side.absorption = bounded(absorption);
    side.scattering = bounded(scattering);
    side.phase_asymmetry = is_black(side.scattering) ? 0 : std::clamp(asymmetry, -0.99F, 0.99F);
    side.density_map = density;
  }

  void fill_world(scene::Description& description) const {
    if (is_black(absorption + scattering)) return;
    scene::Material volume{.model = MaterialModel::volume};
    put_beyond(volume);
    description.atmosphere = {description.materials.add(volume),
                              std::numeric_limits<double>::infinity()};
  }

  friend bool operator==(const Medium&, const Medium&) = default;
};

}  // namespace lancer
