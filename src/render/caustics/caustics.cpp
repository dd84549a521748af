#include "render/caustics/caustics.h"

#include "render/caustics/brightness.h"
#include "render/caustics/emitter_sources.h"
#include "render/caustics/lab_sources.h"
#include "render/caustics/suns.h"
#include "render/caustics/walls.h"
#include "render/path_worker.h"

namespace lancer::render {
namespace {

bool can_have_caustics(const Setup& setup) {
  const kernel::Scene& scene = setup.scene();
  const auto focuses = [&](const kernel::Material& material) {
    return compile::can_focus(scene, material);
  };
  return setup.schedule.photons && setup.path.max_bounces >= 2 &&
         std::ranges::any_of(scene.materials, focuses);
}

/// So many for each pixel, within bounds.
uint32_t in_proportion(const Setup& setup, double each, uint32_t least, uint32_t most) {
  return static_cast<uint32_t>(
      std::clamp<double>(each * static_cast<double>(setup.size().area()), least, most));
}

/// The rays of each kind that tell whether photons pay. They cost about 1% of a short render.
uint32_t glance_count(const Setup& setup) { return in_proportion(setup, 1.0 / 256, 512, 4096); }

/// Whether caustics that make up this share of the picture would be missed.
bool shows(const Setup& setup, double share) {
  return share > 0.015 || share * static_cast<double>(setup.size().area()) > 2000;
}

}  // namespace

Caustics::Caustics(const Setup& setup, const cpu::Accelerator& accelerator)
    : setup_(setup),
      accelerator_(accelerator),
      walks_(accelerator, setup.scene()),
      first_walls_(choose_walls(setup, walks_)) {
  walks_.walls = first_walls_;
  if (!can_have_caustics(setup)) return;
  add_sources_that_pay();
  for (const auto& source : sources_) source->claim(claims_);
  if (!sources_.empty() || !setup.scene().lights.empty()) aim();
}

/// Paths can find emitters and suns themselves. Photons take over those that paths would seldom
/// find, if a small trial says that their caustics show.
void Caustics::add_sources_that_pay() {
  constexpr int trials = 3;
  constexpr double rare = 30;  // Its radiance, over the picture's.
  const kernel::Scene& scene = setup_.scene();
  const std::vector<kernel::Sun> suns = find_suns(scene);
  if (suns.empty() && scene.emitters.first_of_primitive.empty()) return;
  const Survey glance(setup_, walks_, glance_count(setup_));
  Sources sources;
  for (const kernel::Sun& sun : suns) sources.push_back(sun_source(scene, sun, glance.stage()));
  add_emitter_sources(setup_, walks_, glance.stage(), sources);
  if (sources.empty() || glance.leads().empty()) return;
  std::erase_if(sources,
                [&](const auto& source) { return source->radiance() < rare * brightness(); });
  if (sources.empty()) return;

  PhotonTracer tracer(setup_, walks_, sources, glance);
  const auto count = static_cast<uint32_t>(glance_count(setup_) * std::sqrt(sources.size()));
  double share = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const uint64_t key = hash(1, trial);
    share += tracer.learn(tracer.trace(count, key, 0), glance, brightness(), key) / trials;
  }
  if (shows(setup_, share)) sources_ = std::move(sources);
}

void Caustics::aim() {
  constexpr int trials = 5;
  const Survey survey(setup_, walks_, in_proportion(setup_, 1.0 / 32, 4096, 8192));
  stage_ = survey.stage();
  add_lab_sources(setup_.scene(), stage_, sources_);
  PhotonTracer& tracer = tracer_.emplace(setup_, walks_, sources_, survey);
  constexpr uint32_t count = 16'384;
  double share = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const uint64_t key = hash(~setup_.path.seed, trial);
    share = tracer.learn(tracer.trace(count, key, 0), survey, brightness(), key);
  }
  // A small caustic needs fewer photons, but is sharper than one that lights a whole room.
  photons_in_pass_ = in_proportion(setup_, 0.5 * std::sqrt(share), 4096, 500'000);
}

double Caustics::brightness() {
  if (!brightness_)
    brightness_ = typical_brightness(setup_, accelerator_, first_walls_, glance_count(setup_));
  return *brightness_;
}

void Caustics::shoot(uint32_t pass) {
  walks_.walls = shrunk(first_walls_, pass * pass_length(setup_));
  if (!tracer_) return;
  photons_ = {};  // So that two passes are not held at once.
  photons_ = {setup_, stage_, tracer_->trace(photons_in_pass_, setup_.path.seed, pass), pass};
}

kernel::PhotonMap Caustics::map() const {
  kernel::PhotonMap map{.emitters = claims_.emitters, .suns = claims_.suns, .walls = walks_.walls};
  photons_.fill(map);
  return map;
}

}  // namespace lancer::render
