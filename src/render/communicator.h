#pragma once

#include <span>

namespace lancer::render {

/// The processes that share one render, as in MPI. All must make the same calls in the same order.
/// This one is a single process; apps/mpi has the other kind.
class Communicator {
 public:
  virtual ~Communicator() = default;

  virtual int size() const { return 1; }
  /// From 0, which is the root's.
  virtual int rank() const { return 0; }
  /// Replaces each value by its sum over the ranks: on all of them, or only on the root.
  virtual void all_reduce_sum(std::span<double> /*values*/) const {}
  virtual void reduce_sum(std::span<double> /*values*/) const {}

  bool is_root() const { return rank() == 0; }

  double sum(double own) const {
    all_reduce_sum({&own, 1});
    return own;
  }
  bool any(bool own) const { return sum(own ? 1 : 0) > 0; }
};

inline const Communicator& single_process() {
  static const Communicator communicator;
  return communicator;
}

}  // namespace lancer::render
