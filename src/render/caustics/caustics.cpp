#include "render/caustics/caustics.h"

#include "compile/bvh/builder.h"
#include "render/caustics/crowding.h"
#include "render/caustics/survey.h"
#include "render/caustics/walls.h"
#include "render/path_worker.h"

namespace lancer::render {
namespace {

constexpr int trial_passes = 5;
constexpr uint32_t trial_photons = 16'384;
/// A cell of the aim is this many trial photons wide, so that its worth is more than chance.
constexpr double photons_across_cell = 4;

bool can_have_caustics(const Setup& setup) {
  const kernel::Scene& scene = setup.scene();
  const auto sends_photons = [](const kernel::Emitter& emitter) {
    return emitter.sends_photons != 0;
  };
  const auto focuses = [&](const kernel::Material& material) {
    return compile::can_focus(scene, material);
  };
  return setup.schedule.photons && setup.path.max_bounces >= 2 &&
         (!scene.lights.empty() || std::ranges::any_of(scene.emitters.all, sends_photons)) &&
         std::ranges::any_of(scene.materials, focuses);
}

/// Adds a fainter, vaguer hint around each, at one of several distances. Without them a part of a
/// caustic that one trial missed would get almost no photons in the next.
void add_echoes(std::vector<Aim::Hint>& hints, int trial) {
  const size_t count = hints.size();
  for (size_t i = 0; i < count; ++i) {
    Aim::Hint echo = hints[i];
    const double spread = std::pow(3, i % 4);
    echo.place =
        echo.place + (2 * spread * echo.size) * (uniform_point(hash(trial, i)) - Vec2{0.5, 0.5});
    echo.place = {std::clamp(echo.place.x, 0.0, 1.0), wrap_unit(echo.place.y)};
    echo.size *= std::sqrt(spread);
    echo.worth /= 3;
    hints.push_back(echo);
  }
}

}  // namespace

Caustics::Caustics(const Setup& setup, const cpu::Accelerator& accelerator)
    : setup_(setup), walks_(accelerator, setup.scene()), first_walls_(choose_walls(setup, walks_)) {
  walks_.walls = first_walls_;
  if (!can_have_caustics(setup)) return;
  const Survey survey(setup, walks_);
  center_ = survey.center();
  scale_ = survey.scale();
  for (const kernel::Light& light : setup.scene().lights)
    sources_.emplace_back(light, center_, scale_);
  const kernel::Emitters& emitters = setup.scene().emitters;
  for (uint32_t i = 0; i < emitters.all.size(); ++i) {
    if (emitters.all[i].sends_photons != 0) sources_.emplace_back(emitters, i);
  }
  const auto light_count = static_cast<uint32_t>(sources_.size());

  std::vector<Aim::Hint> hints = first_hints(survey);
  aim_.emplace(light_count, hints);
  for (int trial = 0; trial < trial_passes; ++trial) {
    const std::vector<Landing> landings = trace(trial_photons, hash(~setup.path.seed, trial));
    hints.resize(landings.size());
    tbb::parallel_for(size_t{0}, hints.size(), [&](size_t i) {
      const Landing& landing = landings[i];
      hints[i] = landing.origin;
      const double widest = landing.is_on_surface() ? scale_ : 0.02 * scale_;
      hints[i].worth =
          average(landing.photon.flux) *
          survey.importance(landing.photon.position, std::min(landing.beam_width, widest));
    });
    std::erase_if(hints, [](const Aim::Hint& hint) { return !std::isnormal(hint.worth); });
    add_echoes(hints, trial);
    if (!hints.empty()) aim_.emplace(light_count, hints);
  }
}

std::vector<Aim::Hint> Caustics::first_hints(const Survey& survey) const {
  std::vector<Aim::Hint> hints;
  for (size_t i = 0; i < survey.leads().size(); ++i) {
    const auto& [position, radius, weight] = survey.leads()[i];
    const auto light = static_cast<uint32_t>(mix_bits(i) % sources_.size());
    const Vec2 place = sources_[light].place_of(position);
    double size = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const Vec2 step = sources_[light].place_of(position + radius * unit_axis(axis)) - place;
      size = std::max({size, std::abs(step.x), std::min(std::abs(step.y), 1 - std::abs(step.y))});
    }
    if (place.x < 1) hints.push_back({light, place, 2 * size, weight});
  }
  return hints;
}

std::vector<Caustics::Landing> Caustics::trace(uint32_t count, uint64_t key) {
  const Vec2 shift = uniform_point(key);
  const double stagger = uniform_point(hash(key, count)).x;
  struct Shot {
    Aim::Hint origin;
    Vec3 direction;
    double stretch;  ///< Its share of the light's rays.
  };
  std::vector<Shot> shots(count);
  const auto start = [&](uint32_t i, cpu::DeltaWalk& walk) {
    const Aim::Cell& cell = aim_->pick((i + stagger) / count);
    const Vec2 place = cell.corner + cell.size * plastic_point(i, shift);
    const double spacing = cell.size / std::sqrt(cell.chance * count);
    const auto [ray, stretch] = sources_[cell.light].emit(place, uniform_point(hash(~key, i)));
    shots[i] = {{cell.light, place, photons_across_cell * spacing},
                ray.direction,
                stretch * square(spacing)};
    walk.add(ray, {.key = hash(key, i), .source = i});
  };
  const auto land = [&](const cpu::DeltaPath& path, const Ray& ray, Vec3 normal,
                        std::vector<Landing>& found) {
    if (!path.is_focused()) return;
    const Shot& shot = shots[path.source];
    const kernel::PhotonSource& source = sources_[shot.origin.light];
    const Rgb flux = shot.stretch * (path.throughput * source.flux(shot.direction, path.length));
    if (!std::isnormal(average(flux))) return;
    found.push_back({{ray.origin, narrow(normal), narrow(-ray.direction), flux, 0, path.bounces},
                     shot.origin,
                     std::sqrt(shot.stretch) * source.widening(path.length)});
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

double Caustics::pixel_at(const Landing& landing) const {
  const kernel::Camera& camera = setup_.scene().camera;
  return camera.pixel_size *
         (camera.is_orthographic ? 1 : length(landing.photon.position - camera.position));
}

/// Wide enough to overlap its neighbours, as they left the light and as they landed, but never a
/// large part of the view; and at least a pixel.
double Caustics::radius_for(const Landing& landing, double cluster_width) const {
  const kernel::Camera& camera = setup_.scene().camera;
  const double distance = length(landing.photon.position - camera.position);
  const double pixel = pixel_at(landing);
  const double view = camera.is_orthographic ? 2 * camera.center.y * pixel : distance;
  const double widest = 0.04 * std::max({view, scale_, length(landing.photon.position - center_)});
  return std::max(pixel, std::min(std::max(2 * landing.beam_width, 0.6 * cluster_width), widest));
}

void Caustics::shoot(uint32_t pass) {
  walks_.walls = shrunk(first_walls_, pass * pass_length(setup_));
  if (!aim_) return;
  const auto count =
      static_cast<uint32_t>(std::clamp<int64_t>(setup_.size().area() / 3, 4096, 500'000));
  // The area of a photon falls as the cube root of the pass, which lets bias and noise both vanish.
  const double shrink = std::pow(pass + 1.0, -1.0 / 6);
  std::vector<Landing> landings = trace(count, hash(setup_.path.seed, pass));
  std::erase_if(landings, [&](const Landing& landing) {
    return is_on_horizon(landing.photon.position, center_, scale_);
  });
  const auto in_media = std::ranges::stable_partition(landings, &Landing::is_on_surface);
  nodes_.clear();
  index_surface_photons({landings.begin(), in_media.begin()}, shrink);
  index_volume_photons(in_media, shrink, hash(~setup_.path.seed, pass));
}

void Caustics::index_surface_photons(std::span<const Landing> landings, double shrink) {
  std::vector<Vec3> positions(landings.size());
  std::ranges::transform(landings, positions.begin(),
                         [](const Landing& landing) { return landing.photon.position; });
  const std::vector<double> widths = cluster_widths(positions);
  photons_.resize(landings.size());
  for (size_t i = 0; i < landings.size(); ++i) {
    photons_[i] = landings[i].photon;
    photons_[i].radius = static_cast<float>(shrink * radius_for(landings[i], widths[i]));
  }
  tree_ = index(photons_, 0);
}

/// A ray gathers from the whole depth of a medium, so there the gaps between photons show less, and
/// width costs more.
void Caustics::index_volume_photons(std::span<const Landing> landings, double shrink,
                                    uint64_t key) {
  constexpr double coarse_count = 48;
  volume_photons_.clear();
  double total = 0;
  for (const Landing& landing : landings) {
    const double radius = std::min(radius_for(landing, 0), 0.25 * radius_for(landing, infinity));
    volume_photons_.push_back(landing.photon);
    volume_photons_.back().radius =
        static_cast<float>(shrink * std::max(radius, pixel_at(landing)));
    total += average(landing.photon.flux);
  }
  volume_tree_ = index(volume_photons_, 0);

  // Resampled by their flux. More are kept as they shrink.
  const double step = total * square(shrink) / coarse_count;
  double next = step * uniform_point(key).x;
  for (const Landing& landing : landings) {
    const double flux = average(landing.photon.flux);
    const double copies = std::ceil((flux - next) / step);
    next += copies * step - flux;
    if (!(copies > 0)) continue;
    kernel::Photon& kept = volume_photons_.emplace_back(landing.photon);
    kept.flux = copies * step / flux * kept.flux;
    kept.radius = static_cast<float>(0.4 * shrink * radius_for(landing, infinity));
  }
  coarse_volume_tree_ = index(volume_photons_, landings.size());
}

kernel::Bvh Caustics::index(std::span<const kernel::Photon> photons, size_t first) {
  std::vector<compile::BvhItem> boxes;
  for (auto i = static_cast<uint32_t>(first); i < photons.size(); ++i)
    boxes.push_back({grow(merge({}, photons[i].position), photons[i].radius), i});
  return build_bvh(boxes, nodes_);
}

}  // namespace lancer::render
