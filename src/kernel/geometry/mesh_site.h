#pragma once

#include "kernel/geometry/ray_offset.h"
#include "kernel/geometry/surface_interaction.h"

namespace lancer::kernel {

/// What every hit needs of a `Mesh`.
template <class UInt>
struct MeshLayout {
  static constexpr uint32_t flipped = 1, instanced = 2, operand = 4, has_normals = 8, has_uvs = 16;

  UInt index = 0;
  UInt normal_shift = 0, uv_shift = 0;  ///< From a position's index.
  UInt flags = 0;

  Mask<UInt> is(uint32_t flag) const { return (flags & flag) != 0U; }
};

inline MeshLayout<uint32_t> layout_of(const MeshArrays& meshes, uint32_t index) {
  using Layout = MeshLayout<uint32_t>;
  const Mesh& mesh = meshes.meshes[index];
  return {index, mesh.first_normal - mesh.first_position, mesh.first_uv - mesh.first_position,
          (mesh.is_flipped ? Layout::flipped : 0) | (mesh.is_instanced ? Layout::instanced : 0) |
              (mesh.tree != none ? Layout::operand : 0) |
              (mesh.first_normal != none ? Layout::has_normals : 0) |
              (mesh.uv_sets > 0 ? Layout::has_uvs : 0)};
}

/// A point on a triangle of a mesh. Its results are in world space.
template <class Real>
class MeshSite {
  using UInt = UIntOf<Real>;
  using Float = FloatOf<Real>;
  using Layout = MeshLayout<UInt>;
  using Vector = Vector3<Real>;

 public:
  /// `local_from_world` may be null if the mesh is baked.
  MeshSite(const Geometry& geometry, const Layout& layout, UInt face, Vector position,
           const Affine3<Real>* local_from_world)
      : geometry_(geometry),
        meshes_(geometry.meshes),
        local_from_world_(local_from_world),
        layout_(layout),
        corners_(gather(meshes_.triangles.data(), face)),
        triangle_{position_of(0), position_of(1), position_of(2)},
        point_(local_from_world != nullptr ? local_from_world->point(position)
                                           : position - cast<Real>(geometry.mesh_origin)),
        weights_(triangle_.weights(point_)) {}

  /// Sets the outward normal, and adds the triangle's share of the ray offset.
  void set_face(BasicInteraction<Real>& surface) const {
    const Vector local = select(layout_.is(Layout::flipped), Real(-1), 1) * triangle_.area_vector();
    Real offset = triangle_ray_offset(
        triangle_, local, select(layout_.is(Layout::operand), Real(double_error), float_error));
    if (local_from_world_ != nullptr) {
      offset += select(is_baked(), 0, analytic_ray_offset(*local_from_world_, point_, local));
      surface.ray_offset += select(layout_.is(Layout::instanced),
                                   instance_ray_offset(geometry_, surface.position), 0);
    }
    // A triangle with no area keeps the normal that it was given.
    const Vector normal = normal_to_world(local);
    const Real scale = 1 / length(normal);
    surface.geometric_normal = select(scale < infinity, scale * normal, surface.geometric_normal);
    surface.ray_offset += select(scale < infinity, scale * offset, 0);
  }

  void smooth(BasicInteraction<Real>& surface) const {
    const Mask<Real> has_normals = layout_.is(Layout::has_normals);
    if (!any(has_normals)) return;
    const auto normals = at_corners(meshes_.normals, layout_.normal_shift, has_normals);
    const Vector blend = normal_to_world(blended(normals));
    const Real norm = length(blend);
    const Real side = copysign(Real(1), dot(blend, surface.geometric_normal));
    const Vector lift = lift_to_curve(triangle_, normals, weights_, point_, side);
    surface.normal = select(has_normals && norm > 0, (side / norm) * blend, surface.normal);
    surface.lift = select(has_normals && norm > 0, vector_to_world(lift), Vector{});
  }

  Vector2<Real> uv(uint32_t set) const { return blended(corner_uvs(set)); }

  BasicParameterization<Real> parameterization(uint32_t set) const {
    const auto [uv, dpdu, dpdv] = parameterize(triangle_, corner_uvs(set), weights_);
    return {uv, vector_to_world(dpdu), vector_to_world(dpdv)};
  }

  /// White if the mesh has no colours.
  SpectrumAlpha<Float> color() const {
    SpectrumAlpha<Float> sum{grey<Float>(1), 1};
    const auto [shift, has_colors] = shift_to(&Mesh::first_color);
    if (!any(has_colors)) return sum;
    SpectrumAlpha<Float> blend;
    for (int k = 0; k < 3; ++k) {
      const auto corner =
          gather(meshes_.colors.data(), select(has_colors, corners_[k] + shift, 0U));
      blend = {blend.rgb + Float(weights_[k]) * corner.rgb,
               blend.alpha + Float(weights_[k]) * corner.alpha};
    }
    assign_if(has_colors, sum, blend);
    return sum;
  }

  /// The frame that the mesh's normal map was baked in. Its x is 0 if the mesh gives none.
  Basis3<Real> given_tangent_frame(Vector normal) const {
    const auto [shift, has_tangents] = shift_to(&Mesh::first_tangent);
    if (!any(has_tangents)) return {};
    Vector along;
    Real sign = 1;
    for (int k = 0; k < 3; ++k) {
      const auto [x, y, z, w] =
          gather(reinterpret_cast<const std::array<float, 4>*>(meshes_.tangents.data()),
                 select(has_tangents, corners_[k] + shift, 0U));
      along += weights_[k] * cast<Real>(Vector3<Float>{x, y, z});
      if (k == 0) sign = Real(w);
    }
    if (local_from_world_ != nullptr) sign *= determinant(*local_from_world_);
    along = vector_to_world(along);
    const Vector x =
        select(has_tangents, normalize_or(along - dot(along, normal) * normal, {}), {});
    return {x, copysign(Real(1), sign) * cross(normal, x), normal};
  }

  /// How much the object's lengths grow on the way to the world.
  Real scale() const {
    const Real scale =
        look_up_each(layout_.index, [&](uint32_t i) { return meshes_.meshes[i].baked_scale; });
    return all(is_baked()) ? scale
                           : select(is_baked(), scale, 1 / mean_scale_of(*local_from_world_));
  }

 private:
  [[gnu::noinline]] static Real mean_scale_of(Affine3<Real> map) {
    Real scale = 1;
    for_each_lane(Mask<Real>(true), [&](int i) { set_lane(scale, i, mean_scale(lane(map, i))); });
    return scale;
  }

  Mask<Real> is_baked() const { return !layout_.is(Layout::instanced | Layout::operand); }

  Vector position_of(int corner) const {
    return cast<Real>(gather(meshes_.positions.data(), corners_[corner]));
  }

  Vector normal_to_world(Vector normal) const {
    if (local_from_world_ == nullptr) return normal;
    return select(is_baked(), normal, local_from_world_->transposed(normal));
  }
  Vector vector_to_world(Vector vector) const {
    if (local_from_world_ == nullptr) return vector;
    return select(is_baked(), vector, inverse(*local_from_world_).vector(vector));
  }

  template <class T>
  auto at_corners(std::span<const T> values, UInt shift, Mask<Real> has_them) const {
    const auto at = [&](int k) {
      return cast<Real>(gather(values.data(), select(has_them, corners_[k] + shift, 0U)));
    };
    return std::array{at(0), at(1), at(2)};
  }

  template <class T>
  T blended(const std::array<T, 3>& values) const {
    return values[0] + weights_.y * (values[1] - values[0]) + weights_.z * (values[2] - values[0]);
  }

  std::pair<UInt, Mask<Real>> shift_to(uint32_t Mesh::* first) const {
    const auto [start, position] = look_up_each(layout_.index, [&](uint32_t i) {
      return std::array{meshes_.meshes[i].*first, meshes_.meshes[i].first_position};
    });
    return {start - position, start != none};
  }

  std::array<Vector2<Real>, 3> corner_uvs(uint32_t set) const {
    std::array<Vector2<Real>, 3> uvs{{{0, 0}, {1, 0}, {0, 1}}};
    const Mask<Real> has_uvs = layout_.is(Layout::has_uvs);
    if (!any(has_uvs)) return uvs;
    const UInt shift = set == 0 ? layout_.uv_shift : look_up_each(layout_.index, [&](uint32_t i) {
      return meshes_.meshes[i].uv_shift(set);
    });
    const auto given = at_corners(meshes_.uvs, shift, has_uvs);
    for (int k = 0; k < 3; ++k) uvs[k] = select(has_uvs, given[k], uvs[k]);
    return uvs;
  }

  const Geometry& geometry_;
  const MeshArrays& meshes_;
  const Affine3<Real>* local_from_world_;
  Layout layout_;
  std::array<UInt, 3> corners_;
  BasicTriangle<Real> triangle_;
  Vector point_;    ///< In the mesh's space.
  Vector weights_;  ///< Barycentric.
};

}  // namespace lancer::kernel
