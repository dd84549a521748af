#pragma once

#include "kernel/light/emitter.h"

// For any kind of emitter but a light. Lanes that are not `active` get a density of 0.

namespace lancer::kernel {

template <class Real>
struct EmitterSample {
  Vector3<Real> direction{0, 0, 1};
  Real distance = 0;  ///< To just short of the emitter.
  Real pdf = 0;       ///< Per solid angle.
  Real cosine = 1;    ///< Negative if it is the back that is seen.
};

template <class Real>
inline EmitterSample<Real> towards(const EmitterPoint<Real>& point, Vector3<Real> from) {
  const Vector3<Real> offset = point.position - from;
  const Real distance = length(offset);
  const Vector3<Real> direction = offset / distance;
  const Real cosine = -dot(direction, point.normal);
  const Real slant = 1 / abs(cosine);
  const Real pdf = point.density * square(distance) * slant;
  Real ray_offset = point.ray_offset;
  if constexpr (is_single_precision<Real>) ray_offset += point_ray_offset(point.position, distance);
  return {direction, distance - ray_offset * slant, select(pdf < infinity, pdf, 0), cosine};
}

// These two are rare, and always in doubles, so they are kept out of line.

template <class Real>
[[gnu::noinline]] EmitterSample<Real> towards_shape(const Emitters& emitters, UIntOf<Real> index,
                                                    Vector3<Real> from, Vector2<Real> u,
                                                    Mask<Real> active) {
  EmitterSample<Real> result;
  for_each_lane(active, [&](int i) {
    EmitterPoint<double> point = emitters.shapes[lane(index, i)].sample(lane(u, i));
    if constexpr (is_single_precision<Real>)
      point.ray_offset += position_error<Real> * max_magnitude(point.position);
    set_lane(result, i, towards(point, lane(from, i)));
  });
  return result;
}

template <class Real>
[[gnu::noinline]] Real pdf_of_shape(const Emitters& emitters, UIntOf<Real> index,
                                    Vector3<Real> from, Vector3<Real> position, UIntOf<Real> face,
                                    Mask<Real> active) {
  Real result = 0;
  for_each_lane(active, [&](int i) {
    const ShapeEmitter& shape = emitters.shapes[lane(index, i)];
    const SurfacePoint local{shape.shape.local_from_outer.point(lane(position, i)), lane(face, i)};
    set_lane(result, i, towards(shape.point_at(local), lane(from, i)).pdf);
  });
  return result;
}

template <class Real>
inline EmitterSample<Real> sample(const Emitters& emitters,
                                  const BasicEmitter<FloatOf<Real>>& emitter, Vector3<Real> from,
                                  Vector2<Real> u, Mask<Real> active) {
  EmitterSample<Real> result;
  if (const Mask<Real> is_flat = active && emitter.kind >= EmitterKind::triangle; any(is_flat)) {
    const FlatEmitter<Real> flat =
        gather(emitters.flats.data(), select(is_flat, emitter.index, 0U));
    assign_if(is_flat, result, towards(flat.sample(emitter.kind, u), from));
  }
  if (const Mask<Real> is_ball = active && emitter.kind == EmitterKind::ball; any(is_ball)) {
    const BasicBall<Real> ball = gather(emitters.balls.data(), select(is_ball, emitter.index, 0U));
    const SphereCone cone(ball.center - from, ball.radius);
    auto [direction, distance] = cone.sample(u);
    if constexpr (is_single_precision<Real>) {
      // As for any emitter, the error along the ray grows as it grazes the surface.
      const Real half_chord = abs(dot(ball.center - from, direction) - distance);
      const Real error = point_ray_offset(ball.center, distance + ball.radius) * ball.radius;
      distance -= error / max(half_chord, sqrt(error));
    }
    assign_if(is_ball && length_squared(ball.center - from) > square(ball.radius), result,
              EmitterSample<Real>{direction, distance, 1 / cone.solid_angle()});
  }
  if (const Mask<Real> is_shape = active && emitter.kind == EmitterKind::shape; any(is_shape))
    assign_if(is_shape, result, towards_shape(emitters, emitter.index, from, u, is_shape));
  return result;
}

/// The density with which `sample` picks this point of this face.
template <class Real>
inline Real pdf(const Emitters& emitters, const BasicEmitter<FloatOf<Real>>& emitter,
                Vector3<Real> from, Vector3<Real> position, UIntOf<Real> face, Mask<Real> active) {
  Real result = 0;
  if (const Mask<Real> is_flat = active && emitter.kind >= EmitterKind::triangle; any(is_flat)) {
    EmitterPoint<Real> point =
        gather(emitters.flats.data(), select(is_flat, emitter.index, 0U)).origin;
    point.position = position;
    result = select(is_flat, towards(point, from).pdf, result);
  }
  if (const Mask<Real> is_ball = active && emitter.kind == EmitterKind::ball; any(is_ball)) {
    const BasicBall<Real> ball = gather(emitters.balls.data(), select(is_ball, emitter.index, 0U));
    result = select(is_ball && length_squared(ball.center - from) > square(ball.radius),
                    1 / SphereCone(ball.center - from, ball.radius).solid_angle(), result);
  }
  if (const Mask<Real> is_shape = active && emitter.kind == EmitterKind::shape; any(is_shape))
    result = select(is_shape, pdf_of_shape(emitters, emitter.index, from, position, face, is_shape),
                    result);
  return result;
}

}  // namespace lancer::kernel
