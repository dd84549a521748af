#pragma once

#include "kernel/medium/absorption.h"
#include "kernel/medium/phase_function.h"
#include "kernel/sampler/hashing.h"
#include "kernel/texture/texture_graph.h"

namespace lancer::kernel {

template <class Float>
struct Coefficients {
  Spectrum<Float> extinction, scattering;
  Float forward = 0;  ///< The mean scattering, times its asymmetry.

  /// Media that overlap share the mean of their asymmetries.
  HenyeyGreenstein<Float> phase() const {
    return {select(forward == 0, 0, forward / average(scattering))};
  }
};

/// Where a ray next scatters.
template <class Float>
struct FreeFlight {
  Mask<Float> scatters = false;
  Float t = 0;             ///< The stretch's length if it does not.
  Spectrum<Float> weight;  ///< The transmittance, and any scattering there, over the density.
  HenyeyGreenstein<Float> phase;
};

/// A part of a ray along which the media stay the same. Even media have closed forms. Others are
/// tracked through null collisions (Novák et al., "Monte Carlo Methods for Volumetric Light
/// Transport Simulation", 2018).
template <class Real>
class Stretch {
  using Float = FloatOf<Real>;
  using UInt = UIntOf<Real>;
  using Bool = Mask<Real>;
  using Color = Spectrum<Float>;

 public:
  Stretch(const Scene& scene, const MediumSet<UInt>& media, const Ray3<Real>& from, Real reach)
      : ray(from), length(Float(reach)), scene_(scene), media_(media), key_(ray_key(from)) {
    Color most;
    for_each_medium(true, [&](const Medium& medium, Bool has_it) {
      most += select(has_it, cast<Float>(medium.max_density * medium.extinction), {});
      is_subsurface = is_subsurface || (has_it && medium.is_subsurface);
      can_scatter = can_scatter || (has_it && !is_black(medium.scattering));
      if (medium.density_map == none) return add(medium, select(has_it, Float(1), 0), even_);
      is_uneven = is_uneven || has_it;
    });
    majorant = max_component(most);
  }

  Ray3<Real> ray;
  Float length;
  Float majorant = 0;
  Bool is_uneven = false, is_subsurface = false, can_scatter = false;

  /// Rounding must not take a point past the surface at the end.
  Vector3<Real> at(Float t) const { return ray.at(Real(min(t, (1 - 0x1p-22F) * length))); }

  Coefficients<Float> coefficients(Float t, Bool active) const {
    Coefficients<Float> sum = even_;
    if (any(active && is_uneven)) add_uneven(t, active && is_uneven, sum);
    return sum;
  }

  /// The material of the medium that can scatter most in one lane.
  uint32_t main_material(int i) const {
    const Medium* main = &scene_.media[lane(media_[0], i)];
    const auto strength = [](const Medium& medium) {
      return medium.max_density * average(medium.scattering);
    };
    for (const uint32_t index : lane(media_, i)) {
      if (index != none && strength(scene_.media[index]) > strength(*main))
        main = &scene_.media[index];
    }
    return main->material;
  }

  /// About how fast light fades along it.
  Float typical_extinction() const {
    return select(is_uneven, 0.3F * majorant, average(even_.extinction));
  }

  /// From the start to `t`. In an uneven medium it is an estimate, by ratio tracking.
  Color transmittance(Float t, Bool active, uint32_t seed = 0) const {
    const Color exact = beer_lambert(even_.extinction, t);
    if (!any(active && is_uneven)) return exact;
    return select(is_uneven, ratio_tracking(t, active && is_uneven, seed), exact);
  }

  /// One channel, chosen by its `throughput`, decides the distance, and all three count in the
  /// density (Chiang et al., "Practical and Controllable Subsurface Scattering", 2016).
  FreeFlight<Float> sample(Vector2<Float> u, Color throughput) const {
    const Color chances = (1 / (3 * average(throughput))) * throughput;
    const Color chosen = select(u.y < chances.r, Color{1, 0, 0},
                                select(u.y < 1 - chances.b, Color{0, 1, 0}, Color{0, 0, 1}));
    const Float distance = exponential_sample(u.x) / sum_of(chosen * even_.extinction);
    Walk walk{distance < length, select(distance < length, distance, length), {}, even_};
    walk.left = beer_lambert(even_.extinction, walk.t);
    if (any(is_uneven)) delta_tracking(u.x, chosen, walk);
    const Color reached = select(walk.collides, walk.left * walk.here.extinction, walk.left);
    const Color kept = select(walk.collides, walk.left * walk.here.scattering, walk.left);
    const Float density = sum_of(chances * reached);
    return {walk.collides, walk.t, select(density > 1e-35F, (1 / density) * kept, {}),
            walk.here.phase()};
  }

 private:
  /// A ray that is still going after this many null collisions is taken as absorbed.
  static constexpr uint32_t max_steps = 1U << 14U;

  struct Walk {
    Bool collides;
    Float t;
    Color left;  ///< In proportion to each channel's chance of getting so far.
    Coefficients<Float> here;
  };

  static Float sum_of(Color color) { return color.r + color.g + color.b; }

  template <class Visit>
  void for_each_medium(Bool active, Visit visit) const {
    for (const UInt& index : media_) {
      if (!any(active && index != none)) return;
      for_each_distinct(index, active && index != none,
                        [&](uint32_t i, Bool has_it) { visit(scene_.media[i], has_it); });
    }
  }

  static void add(const Medium& medium, Float density, Coefficients<Float>& sum) {
    sum.extinction += density * cast<Float>(medium.extinction);
    sum.scattering += density * cast<Float>(medium.scattering);
    sum.forward += density * (average(medium.scattering) * medium.asymmetry);
  }

  [[gnu::noinline, gnu::flatten]] void add_uneven(const Float& t, Bool active,
                                                  Coefficients<Float>& sum) const {
    const Vector3<Real> position = at(select(active, t, 0));
    for_each_medium(active, [&](const Medium& medium, Bool has_it) {
      if (medium.density_map == none) return;
      const Vector3<Real> p = cast<Real>(medium.texture_from_world).point(position);
      const Float density = average(color_in_space(scene_, medium.density_map, p, has_it));
      add(medium, select(has_it, clamp(density, 0, medium.max_density), 0), sum);
    });
  }

  Float random(uint32_t seed, uint32_t index) const {
    return hashed_fraction<Float>(key_ + (seed * 4 * max_steps + index));
  }

  [[gnu::noinline, gnu::flatten]] Color ratio_tracking(const Float& end, Bool active,
                                                       uint32_t seed) const {
    constexpr float faint = 0.1F;
    Color left = grey<Float>(1);
    Float t = 0;
    for (uint32_t step = 0; step < max_steps; ++step) {
      t += exponential_sample(random(seed + 1, 2 * step)) / majorant;
      active = active && t < end;
      if (!any(active)) break;
      const Color next =
          left * (grey<Float>(1) - (1 / majorant) * coefficients(t, active).extinction);
      const Float chance = min(max_component(next) * (1 / faint), 1);
      const Bool survives = random(seed + 1, 2 * step + 1) < chance;
      left = select(active, select(survives, max((1 / chance) * next, {}), {}), left);
      active = active && survives;
    }
    return select(active, Color{}, left);
  }

  [[gnu::noinline, gnu::flatten]] void delta_tracking(const Float& u, const Color& chosen,
                                                      Walk& walk) const {
    Bool active = is_uneven;
    walk.collides = walk.collides && !active;
    walk.left = select(active, grey<Float>(1), walk.left);
    Float t = exponential_sample(u) / majorant;
    for (uint32_t step = 0; step < max_steps; ++step) {
      active = active && t < length;
      if (!any(active)) break;
      const Coefficients<Float> here = coefficients(t, active);
      const Bool is_real =
          active && random(0, 2 * step) * majorant < sum_of(chosen * here.extinction);
      walk.collides = walk.collides || is_real;
      walk.t = select(is_real, t, walk.t);
      assign_if(is_real, walk.here, here);
      active = active && !is_real;
      const Color next = walk.left * max(grey<Float>(majorant) - here.extinction, {});
      walk.left = select(active, (1 / max_component(next)) * next, walk.left);
      t += exponential_sample(random(0, 2 * step + 1)) / majorant;
    }
    walk.t = select(is_uneven && !walk.collides, length, walk.t);
    walk.left = select(active, Color{}, walk.left);
  }

  const Scene& scene_;
  MediumSet<UInt> media_;
  UInt key_;
  Coefficients<Float> even_;
};

}  // namespace lancer::kernel
