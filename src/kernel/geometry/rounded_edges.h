#pragma once

#include "kernel/geometry/interaction.h"
#include "math/warp.h"

// Shading an edge as if it were rounded. Short rays run along the surface, just under it to find a
// convex edge and just over it to find a concave one. Unlike the random probes of Cycles's bevel
// node, they give each point one normal, which classic mode needs.

namespace lancer::kernel {

class EdgeRounding {
 public:
  static constexpr int directions = 6, probes = 2 * directions;

  EdgeRounding(Vec3 position, Vec3 normal, double radius)
      : position_(position), frame_(basis_around(normal)), radius_(radius) {}

  Ray probe(int index, double ray_offset) const {
    // Turned a little, so that none runs along the face of an upright box.
    const Vec2 along = circle_point((index % directions + 0.23) / directions);
    const double height = side_of(index) * max(0.03 * radius_, 2 * ray_offset);
    return {position_ + height * frame_.z, frame_.to_world({along.x, along.y, 0})};
  }
  /// An edge within the radius is met by a probe within this.
  double probe_length() const { return 1.5 * radius_; }

  /// What a probe has hit, if anything. The last two are of the surface that is being rounded.
  void add_hit(const Scene& scene, int index, const Ray& ray, double t, const Hit& hit,
               uint32_t primitive, bool is_front) {
    // It must belong to the same body, and not to a floor or to a part that is buried in it.
    if (hit.primitive != primitive) return;
    const SurfaceInteraction face = compute_interaction(scene, ray, t, hit, Detail::smooth);
    if ((face.is_front == is_front) != is_under(index)) add_face(index, face.position, face.normal);
  }

  /// What to add to the normal. On the edge it is then halfway between those of the two faces.
  /// At an outline it is held back, since a normal that faced away from the ray would reflect
  /// nonsense.
  Vec3 tilt(Vec3 direction) const {
    Vec3 sum;
    for (const Face& face : std::span(faces_).first(count_)) sum += face.weight * face.normal;
    const double room = -0.6 * dot(frame_.z, direction);
    const double away = dot(sum, direction);
    return away > room ? room / away * sum : sum;
  }

 private:
  struct Face {
    Vec3 normal;
    double weight;
  };

  static bool is_under(int index) { return index < directions; }
  static double side_of(int index) { return is_under(index) ? -1 : 1; }

  /// `normal` faces the probe.
  void add_face(int index, Vec3 point, Vec3 normal) {
    constexpr double min_sine = 0.3;  // A flatter edge is a facet of a curve.
    normal = side_of(index) * normal;
    const double sine = length(cross(normal, frame_.z));
    if (sine < min_sine) return;
    const double to_edge = abs(dot(point - position_, normal)) / sine;
    const Face found{normal, 1 - to_edge / radius_};
    if (found.weight <= 0) return;
    for (Face& face : std::span(faces_).first(count_)) {
      if (dot(face.normal, normal) < 0.55) continue;
      if (found.weight > face.weight) face = found;
      return;
    }
    faces_[count_++] = found;
  }

  Vec3 position_;
  Basis frame_;
  double radius_;
  std::array<Face, probes> faces_;
  size_t count_ = 0;
};

template <class Real>
void tilt_normals(BasicInteraction<Real>& surface, int i, Vec3 tilt) {
  set_lane(surface.normal, i, normalize(lane(surface.normal, i) + tilt));
  if (const Vec3f coat = lane(surface.coat_normal, i); coat != Vec3f{})
    set_lane(surface.coat_normal, i, normalize(coat + narrow(tilt)));
}

}  // namespace lancer::kernel
