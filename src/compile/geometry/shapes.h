#pragma once

#include <optional>

#include "kernel/geometry/geometry.h"
#include "math/bounds.h"
#include "scene/description.h"

namespace lancer::compile {

/// Whether the result can be less than the first operand.
constexpr bool cuts(scene::Operation operation) {
  return operation == scene::Operation::intersect || operation == scene::Operation::subtract;
}

/// Whether the object is a sphere, box, cone, torus, plane, disk or mesh.

/// Whether it has an inside. An infinite plane only does as an operand.
bool is_closed(const scene::Description& scene, const scene::Object& object, bool as_operand);

/// A shape that is not a mesh, in the kernel's terms.
kernel::Shape analytic_shape(const scene::Object& object, const Affine& outer_from_object,
                             bool as_operand);

/// Its radius is 0 unless the object is a sphere that stays round.
kernel::Ball ball_of(const scene::Object& object, const Affine& world_from_object);

/// The half-space of an infinite plane.
HalfSpace below_plane(const Affine& outer_from_plane);

/// Finds boxes around shapes, which are empty for a shape of no size.
class ShapeBounds {
 public:
  explicit ShapeBounds(const scene::Description& scene);

  Bounds operator()(const scene::Object& object, const Affine& outer_from_object,
                    bool as_operand) const;
  const Bounds& of_mesh(Id<scene::Mesh> mesh) const { return mesh_bounds_[mesh.index]; }

 private:
  std::vector<Bounds> mesh_bounds_;
};

/// What decides between surfaces that coincide, or media that overlap. A lamp set into a ceiling
/// shows, and so does a floor under a glass; then small comes before large, so that an inlay or a
/// bubble shows. Triangles come before other shapes since only their ray offset clears both.
enum class RankClass : uint8_t { emitter, opaque_triangles, opaque, clear };
uint32_t rank(RankClass rank_class, const Bounds& bounds);

/// What a finish does to light that reaches the inside.
struct Optics {
  bool is_clear = false;   ///< Light gets in.
  bool is_medium = false;  ///< And is bent or absorbed there.
  /// It is an interface with absorption on a side. Its normal tells which, so it need not be
  /// closed.
  bool separates_media = false;
  bool has_alpha = false;  ///< A side that is there at all is not all there.
  bool has_volume = false, has_surface = false;
  bool must_stay_whole = false;  ///< The faces that a union hides would show in its shading.

  friend bool operator==(const Optics&, const Optics&) = default;
  Optics& operator|=(Optics other) {
    is_clear |= other.is_clear;
    is_medium |= other.is_medium;
    separates_media |= other.separates_media;
    has_alpha |= other.has_alpha;
    has_volume |= other.has_volume;
    has_surface |= other.has_surface;
    must_stay_whole |= other.must_stay_whole;
    return *this;
  }
};
Optics optics_of(const scene::Description& scene, scene::Finish finish);

}  // namespace lancer::compile
