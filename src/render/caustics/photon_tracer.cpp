#include "render/caustics/photon_tracer.h"

namespace lancer::render {
namespace {

/// A cell of the aim is this many trial photons wide, so that its worth is more than chance.
constexpr double photons_across_cell = 4;

/// Adds a fainter, vaguer hint around each, at one of several distances. Without them a part of a
/// caustic that one trial missed would get almost no photons in the next.
void add_echoes(std::vector<Aim::Hint>& hints, uint64_t key) {
  const size_t count = hints.size();
  for (size_t i = 0; i < count; ++i) {
    Aim::Hint echo = hints[i];
    const double spread = std::pow(3, i % 4);
    echo.place =
        echo.place + (2 * spread * echo.size) * (uniform_point(hash(key, i)) - Vec2{0.5, 0.5});
    echo.place = {std::clamp(echo.place.x, 0.0, 1.0), std::clamp(echo.place.y, 0.0, 1.0)};
    echo.size *= std::sqrt(spread);
    echo.worth /= 3;
    hints.push_back(echo);
  }
}

/// An even sequence like `plastic_point`, but independent of it.
Vec2 jitter_point(uint32_t index, Vec2 shift) {
  return {wrap_unit(index * std::numbers::sqrt2 + shift.x),
          wrap_unit(index * golden_fraction + shift.y)};
}

}  // namespace

PhotonTracer::PhotonTracer(const Setup& setup, Walks& walks,
                           std::span<const std::unique_ptr<const Source>> sources,
                           const Survey& survey)
    : setup_(setup), walks_(walks), sources_(sources), aim_(sources.size(), hints_from(survey)) {}

std::vector<Aim::Hint> PhotonTracer::hints_from(const Survey& survey) const {
  std::vector<Aim::Hint> hints;
  for (size_t i = 0; i < survey.leads().size(); ++i) {
    const auto& [position, radius, weight] = survey.leads()[i];
    const auto source = static_cast<uint32_t>(mix_bits(i) % sources_.size());
    const RaySquare& rays = sources_[source]->rays;
    const Vec2 place = rays.place_of(position);
    double size = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const Vec2 step = rays.place_of(position + radius * unit_axis(axis)) - place;
      size = std::max({size, std::abs(step.x), std::abs(step.y)});
    }
    if (std::max(std::abs(place.x - 0.5), std::abs(place.y - 0.5)) <= 0.5)
      hints.push_back({source, place, 2 * size, weight});
  }
  return hints;
}

std::vector<Landing> PhotonTracer::trace(uint32_t count, uint64_t key, uint32_t pass) const {
  const Vec2 shift = uniform_point(hash(key, 0));
  const Vec2 jitter_shift = uniform_point(hash(key, 1));
  const double stagger = wrap_unit(uniform_point(hash(key, 2)).x + pass * golden_fraction);
  const uint64_t pass_key = hash(~key, pass);
  struct Shot {
    Aim::Hint origin;
    Rgb flux;
    double stretch;  ///< Its share of the source's rays.
  };
  std::vector<Shot> shots(count);
  const auto start = [&](uint32_t i, cpu::DeltaWalk& walk) {
    const Aim::Cell& cell = aim_.pick((i + stagger) / count);
    const double in_cell = cell.chance * count;
    // Each cell goes on through the sequence from about where its last pass left off.
    const auto index = static_cast<uint32_t>(i + static_cast<uint64_t>(pass * std::ceil(in_cell)));
    const Vec2 place = cell.corner + cell.size * plastic_point(index, shift);
    const double spacing = cell.size / std::sqrt(in_cell);
    const Source& source = *sources_[cell.source];
    const auto [central, stretch] = source.rays.beam_at(place);
    const auto [ray, flux] = source.emit(central, jitter_point(index, jitter_shift));
    shots[i] = {
        {cell.source, place, photons_across_cell * spacing}, flux, stretch * square(spacing)};
    if (max_component(flux) > 0) walk.add(ray, {.key = hash(pass_key, i), .source = i});
  };
  const auto land = [&](const cpu::DeltaPath& path, const Ray& ray, Vec3 normal,
                        std::vector<Landing>& found) {
    if (!path.is_focused()) return;
    const Shot& shot = shots[path.source];
    const Source& source = *sources_[shot.origin.source];
    const Rgb flux = (shot.stretch * source.falloff(path.length)) * (path.throughput * shot.flux);
    if (!std::isnormal(average(flux))) return;
    found.push_back({{ray.origin, narrow(normal), narrow(-ray.direction), flux, 0, path.bounces},
                     shot.origin,
                     std::sqrt(shot.stretch / path.chance) * source.rays.widening(path.length),
                     source.angle_from(path.length_to_turn) * (path.length - path.length_to_turn)});
  };
  return walks_.run<Landing>(
      count, setup_.path.max_bounces - 1, start,
      [&](const cpu::DeltaPath& path, const Ray& ray, const kernel::SurfaceInteraction& surface,
          const kernel::Bsdf<float>& bsdf, std::vector<Landing>& found) {
        if (bsdf.non_delta_weight() > 0)
          land(path, {surface.position, ray.direction}, surface.geometric_normal, found);
      },
      [&](const cpu::DeltaPath& path, const Ray& ray, std::vector<Landing>& found) {
        land(path, ray, {}, found);
      });
}

double PhotonTracer::learn(std::span<const Landing> landings, const Survey& survey,
                           double brightness, uint64_t key) {
  std::vector<Survey::Patch> splats;
  for (const Landing& landing : landings) {
    const double widest = (landing.is_on_surface() ? 1 : 0.02) * survey.stage().scale;
    splats.push_back({landing.photon.position, std::min(landing.beam_width, widest),
                      average(landing.photon.flux)});
  }
  const std::vector<double> shares = survey.shares_of_picture(splats, brightness);
  std::vector<Aim::Hint> hints;
  double total = 0;
  for (size_t i = 0; i < landings.size(); ++i) {
    if (!std::isnormal(shares[i])) continue;
    hints.push_back(landings[i].origin);
    hints.back().worth = shares[i];
    // A medium shows the whole cone of a caustic, however little of the light it scatters.
    total += landings[i].is_on_surface() ? shares[i] : 1;
  }
  add_echoes(hints, key);
  if (!hints.empty()) aim_ = {sources_.size(), std::move(hints)};
  return std::min(total, 1.0);
}

}  // namespace lancer::render
