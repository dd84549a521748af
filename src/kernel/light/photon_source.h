#pragma once

#include "kernel/light/light.h"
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

  struct Emission {
    Ray ray;
    /// Solid angle, or area, for each unit of the square's area.
    double stretch;
  };

  /// `jitter` chooses a point of a spherical light.
  Emission emit(Vec2 place, Vec2 jitter) const {
    if (light_->is_directional) {
      const Vec2 p{std::tan(pi * (place.x - 0.5)), std::tan(pi * (place.y - 0.5))};
      const double far = 1e4 * (1 + std::abs(p.x) + std::abs(p.y));
      return {{center_ + scale_ * axes_.to_world({p.x, p.y, -far}), light_->direction},
              square(pi * scale_) * (1 + p.x * p.x) * (1 + p.y * p.y)};
    }
    const Vec3 direction = axes_.to_world(uniform_cone(place, opening_));
    const Vec2 shift = light_->radius * uniform_disc(jitter);
    return {{light_->position + basis_around(direction).to_world({shift.x, shift.y, 0}), direction},
            2 * pi * opening_};
  }

  /// The place of the ray through a point. x is past 1 outside a spot's cone.
  Vec2 place_of(Vec3 point) const {
    if (light_->is_directional) {
      const Vec3 p = axes_.to_local(point - center_) / scale_;
      return {0.5 + std::atan(p.x) / pi, 0.5 + std::atan(p.y) / pi};
    }
    const Vec3 d = normalize_or(axes_.to_local(point - light_->position), {0, 0, 1});
    return {(1 - d.z) / opening_, wrap_unit(std::atan2(d.y, d.x) / (2 * pi))};
  }

  /// The width of a beam, for each square root of its `stretch`, after this unfolded length.
  double widening(double length) const { return light_->is_directional ? 1 : length; }

  /// Flux for each unit of `stretch`. Photons thin out as 1/d² by themselves, and the light's own
  /// attenuation takes the place of that.
  Rgb flux(Vec3 direction, double length) const {
    if (light_->is_directional) return pi * light_->color;
    const float spot = light_->is_spot ? spot_factor(*light_, direction) : 1;
    return (pi * square(length) * attenuation(*light_, static_cast<float>(length)) * spot) *
           light_->color;
  }

 private:
  const Light* light_;
  Basis axes_;
  Vec3 center_;
  double scale_;
  double opening_;
};

}  // namespace lancer::kernel
