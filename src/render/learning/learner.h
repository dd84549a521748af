#pragma once

#include <deque>

#include "render/learning/field.h"
#include "render/setup.h"

namespace lancer::render {

/// Makes a better guide from each round of training paths.
class Learner {
 public:
  explicit Learner(const Setup& setup);

  /// What the paths of a round use. After the last round comes the guide of all other paths.
  const kernel::Guide& guide(size_t round) const { return guides_[round]; }
  bool is_finished() const { return !field_; }

  /// For the paths of the round that is under way.
  std::vector<Observation> observe(std::span<const kernel::GuideVertex<float>> vertices) const {
    return render::observe(vertices, tables_.back().scattered_light);
  }

  /// Ends that round. It finishes early if more would not pay.
  void learn(std::span<const std::vector<Observation>> observations, uint64_t paths, bool is_last);

 private:
  void give_up();
  void add_guide(double effort);

  const Setup& setup_;
  std::unique_ptr<Field> field_;
  FadingMean brightness_, squared_brightness_;
  std::deque<GuideTables> tables_;
  std::deque<kernel::Guide> guides_;
};

}  // namespace lancer::render
