#if defined(LANCER_RENDER_TREES_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LANCER_RENDER_TREES_TRIANGLES_INL_H
#undef LANCER_RENDER_TREES_TRIANGLES_INL_H
#else
#define LANCER_RENDER_TREES_TRIANGLES_INL_H
#endif

#include "device/cpu/trees/rounds-inl.h"
#include "device/cpu/trees/triangle_tree.h"

HWY_BEFORE_NAMESPACE();
namespace lancer::cpu::HWY_NAMESPACE {

/// Tests rays against the blocks that their rounds bring them to.
template <bool any>
class TriangleSearch {
 public:
  TriangleSearch(const TriangleTree& tree, const RayBatch& rays, TreeWalks& walks)
      : tree_(tree), rays_(rays), walks_(walks), rounds_(tree, rays, walks) {}

  /// Leaves each ray's `triangle`, or `none`, and its `distance` in the walks.
  void run() {
    TreeWalks& walks = walks_;
    const RayBatch& rays = rays_;
    const int count = rays.count;
#pragma GCC ivdep
    for (int i = 0; i < count; ++i) {
      const Basis across = basis_around(rays.direction[i]);
      walks.right.set(i, across.x);
      walks.up.set(i, across.y);
      walks.distance[i] = rays.t_max[i];
      walks.triangle[i] = kernel::none;
    }
    rounds_.run(*this);
  }

  static bool wants(int /*ray*/) { return true; }
  void prefetch(uint32_t block) const { prefetch_all(tree_.blocks[block]); }

  void visit(const RayList& rays) {
    RayList piercing;
    PerRay<uint32_t> pierced;
    for (const int ray : rays) {
      pierced[ray] = pierced_by(ray, block_of(ray));
      piercing.add_if(pierced[ray] != 0, ray);
    }
    for (const int ray : piercing) {
      for (uint32_t rest = pierced[ray]; rest != 0; rest &= rest - 1)
        measure(ray, block_of(ray), std::countr_zero(rest));
    }
  }

 private:
  const TriangleBlock& block_of(int ray) const { return tree_.blocks[rounds_.item_of(ray)]; }

  /// A bit for each triangle that the ray's line goes through. Seen along the ray, a corner is at
  /// the same place for all its triangles, so no line slips between them (Woop et al., "Watertight
  /// Ray/Triangle Intersection", 2013).
  uint32_t pierced_by(int ray, const TriangleBlock& block) const {
    uint32_t bits = 0;
    for (int first = 0; first < TriangleBlock::width; first += float_lanes) {
      struct Seen {
        Floats x, y;
      };
      const auto seen = [&](int corner) HWY_ATTR {
        const auto offset = [&](int axis, float origin) HWY_ATTR {
          return hn::Load(floats, &block.corners[corner][axis][first]) - hn::Set(floats, origin);
        };
        const Floats x = offset(0, walks_.origin.x[ray]);
        const Floats y = offset(1, walks_.origin.y[ray]);
        const Floats z = offset(2, walks_.origin.z[ray]);
        const auto along = [&](const TreeWalks::Floats3& axis) HWY_ATTR {
          return hn::MulAdd(
              x, hn::Set(floats, axis.x[ray]),
              hn::MulAdd(y, hn::Set(floats, axis.y[ray]), z * hn::Set(floats, axis.z[ray])));
        };
        return Seen{along(walks_.right), along(walks_.up)};
      };
      // Products are compared, since a fused subtraction would round the two differently.
      const auto turns_left = [](const Seen& p, const Seen& q)
                                  HWY_ATTR { return p.x * q.y >= p.y * q.x; };
      const auto surround = [&](const Seen& p, const Seen& q, const Seen& r) HWY_ATTR {
        return hn::And(hn::And(turns_left(p, q), turns_left(q, r)), turns_left(r, p));
      };
      const Seen a = seen(0);
      const Seen b = seen(1);
      const Seen c = seen(2);
      bits |= static_cast<uint32_t>(
          hn::BitsFromMask(floats, hn::Xor(surround(a, b, c), surround(c, b, a))) << first);
    }
    return bits;
  }

  /// Finds the distance in doubles, and keeps the triangle if it is the nearest so far.
  void measure(int ray, const TriangleBlock& block, int lane) {
    const kernel::Triangle triangle = block.triangle(lane);
    const Vec3 normal = triangle.area_vector();
    const double t = lancer::dot(triangle.a - (rays_.origin[ray] - tree_.origin), normal) /
                     lancer::dot(rays_.direction[ray], normal);
    double& nearest = walks_.distance[ray];
    const bool is_nearer = t < nearest || (t == nearest && t < infinity &&
                                           block.triangles[lane] < walks_.triangle[ray]);
    if (t <= 0 || !is_nearer) return;
    nearest = t;
    walks_.triangle[ray] = block.triangles[lane];
    rounds_.stop_at(ray, t);
  }

  const TriangleTree& tree_;
  const RayBatch& rays_;
  TreeWalks& walks_;
  Rounds<any> rounds_;
};

}  // namespace lancer::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
