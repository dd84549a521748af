#pragma once

#include "formats/paint.h"

namespace lancer {

/// Burley's parameters (2012, 2015), as pbrt and Mitsuba have them. All but the colour are grey.
struct Disney {
  Paint color, metallic, roughness, specular_transmission;
  float index = 1.5F, specular_tint = 0, anisotropy = 0;
  Paint sheen;
  float sheen_tint = 0;
  Paint clearcoat;  ///< At 1 it reflects 4% head on.
  float clearcoat_gloss = 0;
  bool is_thin = false;
  Paint diffuse_transmission;  ///< From 0 to 2, if it is thin.
};

/// The nearest that glTF's layers come to it.
scene::Material to_material(const Disney& disney, Paints& paints);

}  // namespace lancer
