#pragma once

#include <optional>

#include "image/image.h"
#include "math/affine.h"

namespace lancer::scene {

/// `box` is one pixel wide, `tent` two, `gaussian` and `blackman_harris` three.
enum class FilterKind : uint8_t { box, tent, gaussian, blackman_harris };

/// Looks along the -Z of its frame, with +Y up.
struct Camera {
  double field_of_view = 0.7854;  ///< Vertical.
  ImageSize size{1280, 960};
  /// The side of the grid of samples in a pixel. Absent: 1, or more when the lens blurs.
  std::optional<int> sampling;
  double aperture = 0;  ///< The diameter of the lens.
  double near = 0;      ///< What is nearer than this plane is not seen.
  std::optional<double> focus_distance;
  std::optional<double> orthographic_height;
  /// The field of view, or the height, is that of the width if the image is upright.
  bool spans_shorter_side = false;
  double pixel_aspect = 1;  ///< A pixel's width over its height.
  Vec2 shift;  ///< Of a perspective image's centre, to the right and up, at distance 1.
  /// What a `LookAt` said, kept for when only the eye is moved.
  std::optional<double> target_distance;
  std::optional<Vec3> up;

  /// A pixel's height at distance 1, or everywhere if orthographic.
  double pixel_size() const {
    return orthographic_height.value_or(2 * std::tan(field_of_view / 2)) /
           (spans_shorter_side ? std::min(size.width, size.height) : size.height);
  }
  friend bool operator==(const Camera&, const Camera&) = default;
};

/// A camera in the world.
struct View {
  Camera camera;
  Affine world_from_camera;  ///< Its axes are orthogonal and have length 1.
  friend bool operator==(const View&, const View&) = default;
};

}  // namespace lancer::scene
