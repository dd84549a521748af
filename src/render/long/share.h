#pragma once

#include <cstdint>

#include "render/long/team.h"

namespace lancer::render {

/// A member's part of a render. The team forms crews, which take turns at passes; within a crew,
/// members take turns at tiles.
///
/// Passes are the better unit, since each member of a crew traces the pass's photons again. But
/// adaptive sampling needs all of a tile's samples in one place, and so a single crew.
class Share {
 public:
  /// `passes` is how many are sure to be rendered whole: 1 if that is not known.
  Share(const Team& team, uint32_t passes) : crews_(team.size()) {
    // An idle crew in the last round may cost a twentieth.
    const auto suits = [&](uint32_t crews) { return passes % crews == 0 || passes >= 20 * crews; };
    while (team.size() % crews_ != 0 || !suits(crews_)) --crews_;
    members_ = team.size() / static_cast<int>(crews_);
    crew_ = team.rank() / members_;
    member_ = team.rank() % members_;
  }

  uint32_t crews() const { return crews_; }
  uint32_t crew() const { return crew_; }
  bool has_tile(int tile) const { return tile % members_ == member_; }

 private:
  uint32_t crews_, crew_ = 0;
  int members_ = 1, member_ = 0;
};

}  // namespace lancer::render
