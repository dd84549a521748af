#pragma once

#include <span>

namespace lancer::render {

/// The processes that share one render. All must make the same calls in the same order. This one is
/// a team of one; apps/mpi has the other kind.
class Team {
 public:
  virtual ~Team() = default;

  virtual int size() const { return 1; }
  /// From 0, which is the leader's.
  virtual int rank() const { return 0; }
  /// Replaces each value by its sum over the team: for all members, or only for the leader.
  virtual void sum_for_all(std::span<double> /*values*/) const {}
  virtual void sum_for_leader(std::span<double> /*values*/) const {}

  bool is_leader() const { return rank() == 0; }
};

}  // namespace lancer::render
