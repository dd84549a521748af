#pragma once

#include "kernel/integrator/path/state.h"
#include "kernel/medium/stretch.h"

// What photons add to a path, and what the path must therefore leave out.

namespace lancer::kernel::shading {

/// Whether photons may have brought the light that the path's ray finds.
template <class Float, class Observer>
inline Mask<Float> may_be_caustic(const PathGlobals<Observer>& globals,
                                  const PathState<Float>& path) {
  return path.is(PathFlag::focused) && !globals.caustics.emitters.empty();
}

/// Where it `may_be_caustic`: whether they have, for the emitter of this index.
template <class UInt, class Observer>
inline auto is_left_to_photons(const PathGlobals<Observer>& globals, UInt index) {
  return look_up_each(index, [&](uint32_t i) {
           return i < globals.caustics.emitters.size() ? globals.caustics.emitters[i] : 0;
         }) != 0U;
}

/// What photons leave to the path of the `light` that it finds at this point of an environment.
template <class Float, class Observer>
inline Spectrum<Float> sky_left_to_path(const PathGlobals<Observer>& globals,
                                        const PathState<Float>& path, const Environment& sky,
                                        const SkyPoint<Float>& point, Spectrum<Float> light) {
  for (const Sun& sun : globals.caustics.suns) {
    if (&globals.scene.environments[sun.environment] != &sky) continue;
    const Mask<Float> is_on_sun =
        length_squared(point.direction - cast<Float>(sun.axis)) < square(sun.chord);
    light = select(is_on_sun && path.is(PathFlag::focused), Spectrum<Float>{}, light);
  }
  return light;
}

template <class Float, class Observer, class Real>
[[gnu::noinline, gnu::flatten]] void add_caustics(const PathGlobals<Observer>& globals,
                                                  const BasicInteraction<Real>& surface,
                                                  const Bsdf<Float>& bsdf, Mask<Float> is_lit,
                                                  Path<Float>& path) {
  if (globals.caustics.photons.empty()) return;
  constexpr float narrow_lobe = 30;  // As a density: it is about a tenth of a radian in radius.
  const Mask<Float> is_seen = path.is(PathFlag::delta) || path.pdf > narrow_lobe;
  Spectrum<Float> sum;
  for_each_lane(is_lit, [&](int i) {
    const auto report = [&](const Photon& photon, Rgb share) {
      globals.observer.report(is_lit, [&](auto& log, int reported) {
        if (reported != i) return;
        log.photon(lane(path.id, i), photon.position, widen(photon.to_light),
                   lane(path.throughput, i) * share);
      });
    };
    const PhotonQuery query{lane(surface.position, i),
                            lane(surface.geometric_normal, i),
                            lane(surface.ray_offset, i),
                            static_cast<int>(lane(spare_bounces(globals.settings, path), i)),
                            lane(bsdf.transmission_weight, i) > 0,
                            lane(is_seen, i)};
    const auto own_bsdf = [&] { return bsdf.non_delta_part(i); };
    set_lane(sum, i, gather_photons(globals.caustics, query, own_bsdf, report));
  });
  add_light(globals, path, is_lit, Term::caustic, sum);
}

template <class Float, class Observer, class Real>
[[gnu::noinline, gnu::flatten]] void add_volume_caustics(const PathGlobals<Observer>& globals,
                                                         const Stretch<Real>& stretch,
                                                         const FreeFlight<Float>& flight,
                                                         Mask<Float> is_lit, Path<Float>& path) {
  if (globals.caustics.volume_photons.empty()) return;
  const Coefficients<Float> start = stretch.coefficients(0, is_lit);
  // An uneven medium has no closed form, but free flight gets as far as light does, on average.
  const Float reach = select(stretch.is_uneven, flight.t, stretch.length);
  const Spectrum<Float> extinction = select(stretch.is_uneven, Spectrum<Float>{}, start.extinction);
  const Float asymmetry = select(flight.scatters, flight.phase.asymmetry, start.phase().asymmetry);
  Spectrum<Float> sum;
  for_each_lane(is_lit, [&](int i) {
    const BeamQuery query{lane(stretch.ray, i),
                          lane(reach, i),
                          lane(extinction, i),
                          {lane(asymmetry, i)},
                          static_cast<int>(lane(spare_bounces(globals.settings, path), i)),
                          lane(path.is(PathFlag::delta), i)};
    set_lane(sum, i, gather_photons(globals.caustics, query));
  });
  add_light(globals, path, is_lit, Term::in_scatter, sum);
}

}  // namespace lancer::kernel::shading
