#include "formats/openscad/offset.h"

namespace lancer::openscad {
namespace {

/// OpenSCAD goes from the sides to a sag, of a quarter at most, and back. The rounding on the way
/// decides how many facets a right angle gets when it should have seven and a half, say.
double steps_per_radian(const Join& join) {
  const double sag = 1 - (join.sides == 6 ? std::numbers::sqrt3 / 2
                                          : std::cos(radians(180.0 / std::max(join.sides, 1))));
  return pi / std::acos(1 - std::min(sag, 0.25)) / (2 * pi);
}

/// A mitre moves a corner further than its edges. This draws each corner within a curve back by as
/// much, so that it lands on the true offset of that curve.
Ring drawn_back(const Ring& ring, double distance, const Join& join) {
  Ring drawn = ring;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 in = ring[i] - ring[(i + ring.size() - 1) % ring.size()];
    const double turn = angle_between(in, ring[(i + 1) % ring.size()] - ring[i]);
    if (std::abs(std::abs(turn) * join.sides / (2 * pi) - 1) > 0.01) continue;
    const double excess = distance * (1 / std::cos(turn / 2) - 1);
    drawn[i] = ring[i] + (excess / length(in)) * left_of(turned(in, turn / 2));
  }
  return drawn;
}

/// Draws the band on one side of rings, as patches that overlap.
class Band {
 public:
  Band(double distance, const Join& join)
      : distance_(distance), join_(join), steps_per_radian_(steps_per_radian(join)) {}

  /// A patch goes on along its ring while the ring turns away from the band, for up to a quarter
  /// turn, so that it cannot cross itself.
  void add(const Ring& ring) {
    const size_t count = ring.size();
    Vec2 before = reach(ring[0], ring[1]);
    begin_patch(ring[0], before);
    for (size_t i = 1; i <= count; ++i) {
      const Vec2 corner = ring[i % count];
      const Vec2 after = reach(corner, ring[(i + 1) % count]);
      const double angle = angle_between(before, after);
      const bool opens = angle * distance_ >= 0 || std::abs(angle) < min_angle;
      near_.push_back(corner);
      if (opens) fill_corner(corner, before, after, angle);
      turn_ += std::abs(angle);
      if (!opens || turn_ >= pi / 2 || i == count) {
        end_patch(corner + (opens ? after : before));
        begin_patch(corner, after);
      }
      before = after;
    }
  }

  const std::vector<Patch>& patches() const { return patches_; }

 private:
  static constexpr double min_angle = 1e-7;

  /// From an edge to where it moves.
  Vec2 reach(Vec2 from, Vec2 to) const {
    return (-distance_ / length(to - from)) * left_of(to - from);
  }

  void fill_corner(Vec2 corner, Vec2 before, Vec2 after, double angle) {
    if (std::abs(angle) < min_angle) return;
    const bool is_on_curve = join_.keeps_curves && std::abs(angle) * steps_per_radian_ < 1.01;
    if (join_.style == Join::Style::mitre || is_on_curve) {
      far_.push_back(corner + before + std::tan(angle / 2) * left_of(before));
    } else if (join_.style == Join::Style::chamfer) {
      far_.push_back(corner + before + std::tan(angle / 4) * left_of(before));
      far_.push_back(corner + after - std::tan(angle / 4) * left_of(after));
    } else {
      const double turn = std::abs(std::abs(angle) - pi / 2) < min_angle ? pi / 2 : std::abs(angle);
      const auto steps = std::max(1L, std::lround(turn * steps_per_radian_));
      for (int i = 0; i < steps; ++i)
        far_.push_back(corner + turned(before, std::copysign(i / steps_per_radian_, angle)));
      far_.push_back(corner + after);
    }
  }

  void begin_patch(Vec2 corner, Vec2 reach) {
    near_ = {corner};
    far_ = {corner + reach};
    turn_ = 0;
  }

  void end_patch(Vec2 last_far) {
    if (far_.back() != last_far) far_.push_back(last_far);
    far_.insert(far_.end(), near_.rbegin(), near_.rend());
    patches_.push_back({std::move(far_)});
  }

  double distance_;
  Join join_;
  double steps_per_radian_;
  Ring near_, far_;
  double turn_ = 0;
  std::vector<Patch> patches_;
};

}  // namespace

Region offset(const Region& region, double distance, const Join& join) {
  if (distance == 0) return region;
  Band band(distance, join);
  for (const Patch& patch : region) {
    for (Ring ring : patch) {
      ring.erase(std::ranges::unique(ring).begin(), ring.end());
      if (ring.front() == ring.back()) ring.pop_back();
      if (ring.size() >= 3) band.add(join.keeps_curves ? drawn_back(ring, distance, join) : ring);
    }
  }
  if (distance < 0) return subtract(region, unite(band.patches()));
  std::vector<Patch> all = band.patches();
  all.insert(all.end(), region.begin(), region.end());
  return unite(all);
}

}  // namespace lancer::openscad
