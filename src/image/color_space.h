#pragma once

#include "math/affine.h"

namespace lancer {

/// The CIE xy of a linear RGB space's primaries and white.
struct Chromaticities {
  Vec2 red, green, blue, white;
};

inline constexpr Vec2 d65{0.3127, 0.3290};
inline constexpr Vec2 aces_white{0.32168, 0.33767};

inline constexpr Chromaticities rec709{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, d65};
inline constexpr Chromaticities rec2020{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, d65};
inline constexpr Chromaticities display_p3{{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, d65};
inline constexpr Chromaticities aces_ap0{{0.7347, 0.2653}, {0, 1}, {0.0001, -0.0770}, aces_white};
inline constexpr Chromaticities aces_ap1{
    {0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, aces_white};

/// The XYZ of that chromaticity whose Y is 1.
Vec3 at_unit_luminance(Vec2 xy);

/// From XYZ to linear Rec. 709, with no adaptation.
Vec3 rec709_from_xyz(Vec3 xyz);

/// The matrix to linear Rec. 709. Bradford's adaptation takes `neutral` to its white.
Affine rec709_from(const Chromaticities& space, Vec2 neutral);

}  // namespace lancer
