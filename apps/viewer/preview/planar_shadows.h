#pragma once

#include <vector>

#include <QMatrix4x4>

#include "compile/geometry/geometry.h"
#include "kernel/light/light.h"

namespace lancer::viewer {

/// A flat part that shadows are projected onto.
struct ShadowPlane {
  uint32_t primitive = kernel::none;
  HalfSpace plane;  ///< Its normal has length 1.
};

/// The largest few of the opaque planes, disks and flat meshes.
std::vector<ShadowPlane> shadow_planes(const compile::Geometry& geometry);

/// In coordinates measured from the eye.
struct ShadowProjection {
  QMatrix4x4 onto_plane;
  QVector4D height;    ///< Gives a point's height over the plane, on the light's side.
  float light_height;  ///< Only what is between the plane and this casts a shadow.
};

/// Blinn's matrix, (P·L) I - L Pᵀ, which flattens the scene onto the plane P from the light L.
ShadowProjection shadow_projection(const HalfSpace& plane, const kernel::Light& light, Vec3 eye);

}  // namespace lancer::viewer
