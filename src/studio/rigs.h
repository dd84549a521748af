#pragma once

#include "scene/description.h"

namespace lancer::studio {

/// A far disc for a key light, in a room that gives the fill and the rim. Azimuths are 0 behind the
/// camera and 90° to its right.
struct Rig {
  double key_azimuth = 0, key_elevation = 0, key_radius = 0;
  Rgb key_color;  ///< What a white surface that faces it shows.
  scene::MeteredSky room;
  Rgb floor;  ///< The albedo that suits it.

  /// In the room's own frame, whose +X is towards the camera.
  Vec3 to_key() const;
  /// What a white floor shows.
  Rgb on_floor() const { return room.on_floor + to_key().z * key_color; }
};

const Rig& rig_of(scene::LightRig name);

}  // namespace lancer::studio
