#pragma once

#include "kernel/geometry/ray_offset.h"
#include "kernel/geometry/shapes/analytic.h"
#include "kernel/geometry/surface_interaction.h"

namespace lancer::kernel {

/// A point on an exact shape, with the interface of `MeshSite`.
class ExactSite {
 public:
  ExactSite(const Shape& shape, const Affine& local_from_world, Vec3 position, uint32_t face)
      : shape_(shape),
        local_from_world_(local_from_world),
        point_(local_from_world.point(position)),
        face_(face) {}

  void set_face(SurfaceInteraction& surface) const {
    const Vec3 local =
        with_analytic(shape_, [&](const auto& kind) { return normal_at(kind, point_, face_); });
    const Vec3 normal = local_from_world_.transposed(local);
    const double norm = length(normal);
    if (norm == 0) return;
    surface.geometric_normal = normal / norm;
    surface.ray_offset += analytic_ray_offset(local_from_world_, point_, local) / norm;
  }

  static void smooth(SurfaceInteraction& /*surface*/) {}
  Vec2 uv(uint32_t /*set*/) const { return local_parameterization().uv; }

  Parameterization parameterization(uint32_t /*set*/) const {
    const Affine world_from_local = inverse(local_from_world_);
    const auto [uv, dpdu, dpdv] = local_parameterization();
    return {uv, world_from_local.vector(dpdu), world_from_local.vector(dpdv)};
  }

  static Rgba color() { return {white, 1}; }
  static Basis given_tangent_frame(Vec3 /*normal*/) { return {}; }
  double scale() const { return 1 / mean_scale(local_from_world_); }

 private:
  Parameterization local_parameterization() const {
    return with_analytic(shape_,
                         [&](const auto& kind) { return parameterize(kind, point_, face_); });
  }

  const Shape& shape_;
  const Affine& local_from_world_;
  Vec3 point_;
  uint32_t face_;
};

}  // namespace lancer::kernel
