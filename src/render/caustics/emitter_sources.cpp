#include "render/caustics/emitter_sources.h"

#include <algorithm>
#include <ranges>

#include "kernel/light/emitter_sampling.h"

namespace lancer::render {
namespace {

using kernel::Emitter;
using kernel::EmitterKind;

/// The emitters of one primitive, which are side by side.
struct Lamp {
  uint32_t first = 0, end = 0;
  Bounds bounds;
  double area = 0, power = 0;
  std::vector<double> running_powers;
};

/// From a typical point of the stage.
double distance_squared(const Lamp& lamp, const Stage& stage) {
  return length_squared(lamp.bounds.center() - stage.center) + square(stage.scale);
}

/// Even over the area of a flat or curved emitter.
kernel::EmitterPoint<double> point_on(const kernel::Emitters& emitters, const Emitter& emitter,
                                      Vec2 u) {
  return emitter.kind == EmitterKind::shape ? emitters.shapes[emitter.index].sample(u)
                                            : emitters.flats[emitter.index].sample(emitter.kind, u);
}

/// For a curved shape that is stretched it is only a guess.
double area_of(const kernel::Emitters& emitters, const Emitter& emitter) {
  if (emitter.kind == EmitterKind::ball)
    return 4 * pi * square(emitters.balls[emitter.index].radius);
  const double area = 1 / point_on(emitters, emitter, {0.6, 0.2}).density;
  return std::isfinite(area) ? area : 0;
}

class EmitterSource final : public Source {
 public:
  EmitterSource(const kernel::Scene& scene, Walks& walks, Lamp lamp, const Stage& stage)
      : Source(RaySquare::all_around(lamp.bounds.center(), stage)),
        scene_(scene),
        walks_(walks),
        lamp_(std::move(lamp)),
        reach_(std::sqrt(distance_squared(lamp_, stage)) + lamp_.bounds.diagonal()),
        is_simple_(lamp_.end == lamp_.first + 1 &&
                   scene.emitters.all[lamp_.first].kind != EmitterKind::shape) {}

  /// Many points of a curved lamp face away, so one of several is kept by how much it sends that
  /// way (Talbot et al., "Importance Resampling for Global Illumination", 2005).
  Emission emit(const Ray& central, Vec2 jitter) const override {
    const int count = is_simple_ ? 1 : 12;
    double u = wrap_unit(1024 * (jitter.x + jitter.y));
    double total = 0;
    Start kept;
    for (int i = 0; i < count; ++i) {
      Start start = start_for(central, lattice_point(i, count, jitter));
      start.radiance = radiance_at(start);
      const double weight = start.weight();
      if (weight <= 0 || !std::isfinite(weight)) continue;
      total += weight;
      const double chance = weight / total;
      if (u < chance) kept = start;
      u = u < chance ? u / chance : std::min((u - chance) / (1 - chance), 1 - 0x1p-53);
    }
    if (total == 0) return {central, black};
    return {{kept.ray.origin + kept.clearance, kept.ray.direction},
            (total / count / kept.weight() * kept.shown_area) * kept.radiance};
  }

  double angle_from(double distance) const override {
    return max_magnitude(lamp_.bounds.size()) / distance;
  }
  double radiance() const override { return lamp_.power / lamp_.area; }

  void claim(Claims& claims) const override {
    claims.emitters.resize(scene_.emitters.all.size());
    std::fill(claims.emitters.begin() + lamp_.first, claims.emitters.begin() + lamp_.end, 1);
  }

 private:
  struct Start {
    uint32_t emitter = 0;
    Ray ray;
    Vec3 clearance;
    double shown_area = 0;  ///< Of the whole lamp, as this one point would have it.
    Rgb radiance;

    double weight() const { return shown_area * average(radiance); }
  };

  /// It aims at where the central ray reaches the stage, so that photons land evenly spaced from
  /// whichever points they start.
  Start start_for(const Ray& central, Vec2 u) const {
    const std::vector<double>& sums = lamp_.running_powers;
    const auto above = std::upper_bound(sums.begin() + 1, sums.end() - 1, u.x * lamp_.power);
    const double chance = (above[0] - above[-1]) / lamp_.power;
    u.x = std::min((u.x - above[-1] / lamp_.power) / chance, 1.0);
    const auto index = static_cast<uint32_t>(lamp_.first + (above - sums.begin() - 1));
    const Emitter& emitter = scene_.emitters.all[index];
    const double margin = 1e-6 * lamp_.bounds.diagonal();
    const Vec3 target = central.at(reach_);
    if (emitter.kind == EmitterKind::ball) {
      const auto [center, radius] = scene_.emitters.balls[emitter.index];
      const kernel::SphereCone<double> cone(center - target, radius);
      const auto [back, distance] = cone.sample(u);
      const Vec3 position = target + distance * back;
      return {index,
              {position, -back},
              margin / radius * (position - center),
              -dot(back, central.direction) * square(reach_) * cone.solid_angle(),
              emitter.front};
    }
    const kernel::EmitterPoint<double> point = point_on(scene_.emitters, emitter, u);
    const kernel::EmitterSample<double> seen = towards(point, target);
    return {index,
            {point.position, -seen.direction},
            std::copysign(point.ray_offset + margin, seen.cosine) * point.normal,
            -dot(seen.direction, central.direction) * square(reach_) / (seen.pdf * chance),
            seen.cosine > 0 ? emitter.front : emitter.back};
  }

  Rgb radiance_at(const Start& start) const {
    if (scene_.emitters.all[start.emitter].needs_probe == 0 && scene_.geometry.section == nullptr)
      return start.radiance;
    // A probe's length is in proportion to the distance, and must be well over the clearance.
    const double distance = 0x1p16 * length(start.clearance);
    return walks_.probe({start.ray.at(distance), -start.ray.direction}, distance, start.emitter);
  }

  const kernel::Scene& scene_;
  Walks& walks_;
  Lamp lamp_;
  double reach_;
  bool is_simple_;
};

/// It has no power if photons cannot stand for all that paths would find of it.
Lamp measure(const kernel::Emitters& emitters, Lamp lamp) {
  lamp.running_powers = {0};
  for (const Emitter& emitter : emitters.all.subspan(lamp.first, lamp.end - lamp.first)) {
    const bool shines_inwards = emitter.kind == EmitterKind::ball && !is_black(emitter.back);
    if (emitter.is_unseen != 0 || shines_inwards) return {};
    const double area = area_of(emitters, emitter);
    lamp.area += area;
    lamp.running_powers.push_back(lamp.power += area * average(emitter.front + emitter.back));
  }
  return lamp;
}

std::vector<Lamp> find_lamps(const Setup& setup) {
  const kernel::Emitters& emitters = setup.scene().emitters;
  // The lab's lights come last.
  auto end = static_cast<uint32_t>(std::ranges::count_if(
      emitters.all, [](const Emitter& emitter) { return emitter.kind != EmitterKind::light; }));
  std::vector<Lamp> lamps;
  for (size_t primitive = emitters.first_of_primitive.size(); primitive-- > 0;) {
    const uint32_t first = emitters.first_of_primitive[primitive];
    if (first == kernel::none) continue;
    lamps.push_back(measure(emitters, {.first = first,
                                       .end = std::exchange(end, first),
                                       .bounds = setup.geometry().primitive_bounds[primitive]}));
  }
  return lamps;
}

}  // namespace

void add_emitter_sources(const Setup& setup, Walks& walks, const Stage& stage, Sources& sources) {
  constexpr size_t most = 256;
  std::vector<Lamp> lamps = find_lamps(setup);
  std::erase_if(lamps, [&](const Lamp& lamp) {
    // On average a convex shape shows a quarter of its area.
    return lamp.power <= 0 || lamp.bounds.is_infinite() ||
           lamp.area / 4 > small_solid_angle * distance_squared(lamp, stage);
  });
  std::ranges::stable_sort(lamps, std::greater{}, [&](const Lamp& lamp) {
    return lamp.power / distance_squared(lamp, stage);
  });
  for (Lamp& lamp : lamps | std::views::take(most))
    sources.push_back(
        std::make_unique<EmitterSource>(setup.scene(), walks, std::move(lamp), stage));
}

}  // namespace lancer::render
