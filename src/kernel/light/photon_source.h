#pragma once

#include "kernel/light/emitter.h"
#include "math/ray.h"

namespace lancer::kernel {

/// All the rays of one light, spread over the unit square: by direction for a point, and by
/// position for a directional light. Its rays fill an infinite plane, which is squeezed so that the
/// middle half of the square is within `scale` of `center`.
class PhotonSource {
 public:
  PhotonSource(const Light& light, Vec3 center, double scale)
      : light_(&light),
        axes_(basis_around(light.direction)),
        center_(center),
        scale_(scale),
        opening_(light.is_spot ? std::min(2.0, 1 - light.cos_cutoff) : 2) {}

  /// For a small emitter, which is flat or a ball.
  PhotonSource(const Emitters& emitters, uint32_t index)
      : emitters_(&emitters), emitter_(&emitters.all[index]), axes_(basis_around({0, 0, 1})) {
    center_ = is_ball() ? emitters.balls[emitter_->index].center : flat().origin.position;
  }

  struct Emission {
    Ray ray;
    /// Solid angle, or area, for each unit of the square's area.
    double stretch;
  };

  /// `jitter` chooses a point of a spherical light.
  Emission emit(Vec2 place, Vec2 jitter) const {
    if (is_directional()) {
      const Vec2 p{std::tan(pi * (place.x - 0.5)), std::tan(pi * (place.y - 0.5))};
      const double far = 1e4 * (1 + std::abs(p.x) + std::abs(p.y));
      return {{center_ + scale_ * axes_.to_world({p.x, p.y, -far}), light_->direction},
              square(pi * scale_) * (1 + p.x * p.x) * (1 + p.y * p.y)};
    }
    const Vec3 direction = axes_.to_world(uniform_cone(place, opening_));
    if (emitter_ != nullptr) return {{point_on_emitter(direction, jitter), direction}, 4 * pi};
    const Vec2 shift = light_->radius * uniform_disc(jitter);
    return {{light_->position + basis_around(direction).to_world({shift.x, shift.y, 0}), direction},
            2 * pi * opening_};
  }

  /// The place of the ray through a point. x is past 1 outside a spot's cone.
  Vec2 place_of(Vec3 point) const {
    if (is_directional()) {
      const Vec3 p = axes_.to_local(point - center_) / scale_;
      return {0.5 + std::atan(p.x) / pi, 0.5 + std::atan(p.y) / pi};
    }
    const Vec3 d = normalize_or(
        axes_.to_local(point - (light_ != nullptr ? light_->position : center_)), {0, 0, 1});
    return {(1 - d.z) / opening_, wrap_unit(std::atan2(d.y, d.x) / (2 * pi))};
  }

  /// The width of a beam, for each square root of its `stretch`, after this unfolded length.
  double widening(double length) const { return is_directional() ? 1 : length; }

  /// Flux for each unit of `stretch`. Photons thin out as 1/d² by themselves, and the light's own
  /// attenuation takes the place of that.
  Rgb flux(Vec3 direction, double length) const {
    if (emitter_ != nullptr) return intensity(direction);
    if (light_->is_directional) return pi * light_->color;
    const float spot = light_->is_spot ? spot_factor(*light_, direction) : 1;
    return (pi * square(length) * attenuation(*light_, static_cast<float>(length)) * spot) *
           light_->color;
  }

 private:
  bool is_directional() const { return light_ != nullptr && light_->is_directional; }
  bool is_ball() const { return emitter_->kind == EmitterKind::ball; }
  const FlatEmitter<double>& flat() const { return emitters_->flats[emitter_->index]; }

  /// Even over what is seen of it from that direction, and just clear of it.
  Vec3 point_on_emitter(Vec3 direction, Vec2 u) const {
    if (is_ball()) {
      const Vec2 across = uniform_disc(u);
      const Vec3 outward = basis_around(direction).to_world({across.x, across.y, sqrt(1 - u.x)});
      return center_ + (1 + 1e-6) * emitters_->balls[emitter_->index].radius * outward;
    }
    const auto& [origin, edge_u, edge_v] = flat();
    if (emitter_->kind == EmitterKind::triangle) u = uniform_triangle(u);
    if (emitter_->kind == EmitterKind::disk) u = uniform_disc(u);
    return origin.position + u.x * edge_u + u.y * edge_v +
           copysign(origin.ray_offset, dot(direction, origin.normal)) * origin.normal;
  }

  Rgb intensity(Vec3 direction) const {
    if (is_ball()) return pi * square(emitters_->balls[emitter_->index].radius) * emitter_->front;
    const double cosine = dot(direction, flat().origin.normal);
    return abs(cosine) / flat().origin.density * (cosine > 0 ? emitter_->front : emitter_->back);
  }

  const Light* light_ = nullptr;
  const Emitters* emitters_ = nullptr;
  const Emitter* emitter_ = nullptr;
  Basis axes_;
  Vec3 center_;
  double scale_ = 1;
  double opening_ = 2;
};

}  // namespace lancer::kernel
