#pragma once

#include <vector>

#include "render/setup.h"

namespace lancer::render {

/// The space that one pixel sees, between two surfaces.
struct Beam {
  Ray ray;
  double width = 0, spread = 0;  ///< Of a pixel: at the origin, and more for each unit of length.
  /// The radius of the lens's blur in the same way. It changes sign where it is in focus.
  double blur = 0, blur_spread = 0;
  double weight = 1;  ///< The share of light that reaches the camera from here.

  double radius_at(double t) const { return width + spread * t + std::abs(blur + blur_spread * t); }
};

/// The mean, and the mean square, of the brightness that a pixel's rays find.
struct Moments {
  float mean = 0, mean_square = 0;

  /// The share of the pixel that an even light with these moments fills.
  double coverage() const { return square<double>(mean) / mean_square; }
};

struct LightPoint {
  Vec3 position;
  float area = 0;  ///< As the camera sees it.
  float brightness = 0;
  double reach = 0;  ///< To the farthest point of its subtree.
};

/// Points that stand for lights, in a tree of bounding spheres. Unlike a ray, a beam cannot miss
/// one.
class LightPoints {
 public:
  /// About four to a pixel along the emitter, however thin it is.
  static LightPoints on_emitters(const Setup& setup);
  /// Suns and stars, on the unit sphere.
  static LightPoints in_sky(const kernel::Scene& scene);

  bool empty() const { return points_.empty(); }

  /// Adds those that are in the beam, as far as `length`.
  void gather(const Beam& beam, double length, Moments& moments) const {
    gather(beam, length, 0, points_.size(), moments);
  }

 private:
  explicit LightPoints(std::vector<LightPoint> points) : points_(std::move(points)) {
    arrange(points_);
  }

  /// A subtree is a run of points, with its root in the middle.
  static void arrange(std::span<LightPoint> points);
  void gather(const Beam& beam, double length, size_t begin, size_t end, Moments& moments) const;

  std::vector<LightPoint> points_;
};

}  // namespace lancer::render
