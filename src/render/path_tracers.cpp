#include "render/path_tracers.h"

#include <tbb/parallel_for.h>

#include "render/overtime.h"

namespace lancer::render {
namespace {

/// Rounds double in length, so that few of the picture's samples have a poor guide.
constexpr uint64_t first_round = 4096, longest_round = 65'536;
/// Four times as many would take off another tenth of the variance, and the inspector would wait.
constexpr uint64_t training_paths = 524'288;

}  // namespace

PathTracers::PathTracers(const Setup& setup)
    : schedule_(setup.schedule),
      pass_length_(pass_length(setup)),
      caustics_(setup, setup.accelerator()),
      workers_(std::cref(setup), std::cref(setup.accelerator())),
      learner_(setup),
      order_(setup.size()) {}

bool PathTracers::prepare(uint32_t first, uint32_t end, const std::function<bool()>& is_stopped) {
  for (Round& round : rounds_) {
    if (round.end <= order_.start_of(first)) round.results = std::vector<kernel::PathResult>();
  }
  while (!learner_.is_finished() && trained_ < order_.start_of(end)) {
    if (is_stopped && is_stopped()) return false;
    train(first);
  }
  has_trained_samples_ = order_.start_of(first) < trained_;
  shoot_photons(first);
  return true;
}

void PathTracers::shoot_photons(uint32_t sample) {
  const uint32_t pass =
      (is_overtime(schedule_, sample) ? std::bit_floor(sample) : sample) / pass_length_;
  if (std::exchange(photons_pass_, pass) != pass) caustics_.shoot(pass);
}

/// Goes on to the end of the round or of the sample. A tiny image takes up to a pass, to fill
/// waves.
void PathTracers::train(uint32_t first_wanted) {
  if (rounds_.empty() || rounds_.back().end == trained_)
    rounds_.push_back({trained_, trained_ + std::clamp(trained_, first_round, longest_round)});
  Round& round = rounds_.back();
  if (round.end > order_.start_of(first_wanted)) round.results.resize(round.end - round.first);
  const uint32_t sample = order_.sample_at(trained_);
  const uint32_t step = order_.start_of(1) < cpu::wave_size
                            ? std::clamp(std::bit_floor(sample), 1U, pass_length_)
                            : 1;
  const uint64_t end = std::min(round.end, order_.start_of(sample - sample % step + step));
  const std::vector<kernel::PixelSample> samples = order_.between(trained_, end);
  shoot_photons(sample);

  constexpr size_t wave = cpu::wave_size;
  const size_t earlier = observations_.size();
  observations_.resize(earlier + (samples.size() + wave - 1) / wave);
  tbb::parallel_for(size_t{0}, samples.size(), wave, [&](size_t first) {
    const auto some = std::span(samples).subspan(first, std::min(wave, samples.size() - first));
    PathWorker& worker = workers_.local();
    const auto results =
        worker.trace(some, {caustics_.map(), learner_.guide(rounds_.size() - 1), nullptr, true});
    observations_[earlier + first / wave] = learner_.observe(worker.vertices());
    for (size_t i = 0; i < some.size() && !round.results.empty(); ++i)
      round.results[order_.place_of(some[i]) - round.first] = results[i];
  });
  trained_ = end;
  if (trained_ < round.end) return;
  learner_.learn(observations_, round.end - round.first, trained_ >= training_paths);
  observations_.clear();
}

const kernel::PathResult* PathTracers::trained(const kernel::PixelSample& sample,
                                               device::RayLog* log) {
  const uint64_t place = order_.place_of(sample);
  if (place >= trained_) return nullptr;
  const auto round = std::ranges::upper_bound(rounds_, place, {}, &Round::end);
  if (log == nullptr) return &round->results[place - round->first];
  return workers_.local()
      .trace({&sample, 1}, {caustics_.map(), learner_.guide(round - rounds_.begin()), log})
      .data();
}

uint64_t PathTracers::rays_traced() const {
  uint64_t rays = caustics_.rays_traced();
  for (const PathWorker& worker : workers_) rays += worker.rays_traced();
  return rays;
}

}  // namespace lancer::render
