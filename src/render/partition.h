#pragma once

#include <cstdint>

#include "render/communicator.h"

namespace lancer::render {

/// A rank's part of a render. The ranks form groups, which take turns at passes; within a group,
/// members take turns at tiles.
///
/// Passes are the better unit, since each member of a group traces the pass's photons again. But
/// adaptive sampling needs all of a tile's samples in one place, and so a single group.
class Partition {
 public:
  /// `passes` is how many are sure to be rendered whole: 1 if that is not known.
  Partition(const Communicator& communicator, uint32_t passes) : groups_(communicator.size()) {
    // An idle group in the last round may cost a twentieth.
    const auto suits = [&](uint32_t groups) {
      return passes % groups == 0 || passes >= 20 * groups;
    };
    while (communicator.size() % groups_ != 0 || !suits(groups_)) --groups_;
    members_ = communicator.size() / static_cast<int>(groups_);
    group_ = communicator.rank() / members_;
    member_ = communicator.rank() % members_;
  }

  uint32_t groups() const { return groups_; }
  uint32_t group() const { return group_; }
  bool has_tile(int tile) const { return tile % members_ == member_; }

 private:
  uint32_t groups_, group_ = 0;
  int members_ = 1, member_ = 0;
};

}  // namespace lancer::render
