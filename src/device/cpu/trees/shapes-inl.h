#if defined(LANCER_RENDER_TREES_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_TREES_SHAPES_INL_H
#undef LANCER_RENDER_TREES_SHAPES_INL_H
#else
#define LANCER_RENDER_TREES_SHAPES_INL_H
#endif

#include <bitset>

#include "device/cpu/contest-inl.h"
#include "device/cpu/trees/beam-inl.h"
#include "device/cpu/trees/rounds-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

/// Enters into a contest the exact shapes of a tree. If a group of rays makes a beam that meets
/// only a few, those are tested across the group. The other rays go in rounds.
template <bool any>
class ShapeSearch {
 public:
  ShapeSearch(const Tree& tree, const Tracer::Job& job, Contest<any>& contest)
      : tree_(tree),
        primitives_(job.scene.geometry.primitives),
        rays_(job.rays),
        contest_(contest),
        rounds_(tree, job.rays, *job.walks) {}

  void run() {
    for (int first = 0; first < rays_.count; first += group_size) {
      if (!try_beam(first, std::min(first + group_size, rays_.count)))
        is_scattered_.set(first / group_size);
    }
    if (is_scattered_.any()) rounds_.run(*this);
  }

  bool wants(int ray) const { return is_scattered_[ray / group_size]; }
  void prefetch(uint32_t primitive) const { hwy::Prefetch(&primitives_[primitive].ball); }

  void visit(const RayList& rays) {
    RayList hopeful;
    for (const int ray : rays)
      hopeful.add_if(may_hit(ray, primitives_[rounds_.item_of(ray)].ball), ray);
    for (const int ray : hopeful) {
      if (contest_.test_one(rounds_.item_of(ray), ray)) rounds_.stop_at(ray, rays_.t_max[ray]);
    }
  }

 private:
  static constexpr int group_size = 64;

  bool try_beam(int first, int end) {
    constexpr int max_effort = 56;
    std::array<uint32_t, max_effort + 1> met;
    size_t count = 0;
    int effort = 0;
    const bool is_narrow = Beam(tree_, rays_, first, end).sweep([&](uint32_t primitive) {
      met[count++] = primitive;
      effort += primitives_[primitive].ball.radius > 0 ? 1 : 4;
      return effort <= max_effort;
    });
    if (!is_narrow) return false;
    for (const uint32_t primitive : std::span(met).first(count))
      contest_.test(primitive, first, end);
    return true;
  }

  /// Most rays that enter a ball's box pass it by, or have just left it. With no branch.
  bool may_hit(int ray, const kernel::Ball& ball) const {
    const Vec3 to_center = ball.center - rays_.origin[ray];
    const double nearest = std::max(0.0, lancer::dot(to_center, rays_.direction[ray]));
    const double gap_squared = length_squared(to_center - nearest * rays_.direction[ray]);
    return gap_squared < (ball.radius > 0 ? square(ball.radius) : infinity);
  }

  const Tree& tree_;
  std::span<const kernel::Primitive> primitives_;
  const RayBatch& rays_;
  Contest<any>& contest_;
  Rounds<any> rounds_;
  std::bitset<batch_size / group_size> is_scattered_;
};

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
