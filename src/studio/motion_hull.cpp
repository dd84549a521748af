#include "studio/motion_hull.h"

#include <map>

#include "scene/animation.h"
#include "scene/traverse.h"

namespace lancer::studio {
namespace {

/// The outermost points along both ways of each axis and diagonal of a cube.
class Extremes {
 public:
  void add(Vec3 point) {
    if (points_.empty()) points_.assign(2 * ways.size(), point);
    for (size_t i = 0; i < ways.size(); ++i) {
      if (dot(ways[i], point - points_[2 * i]) > 0) points_[2 * i] = point;
      if (dot(ways[i], point - points_[2 * i + 1]) < 0) points_[2 * i + 1] = point;
    }
  }
  const std::vector<Vec3>& points() const { return points_; }

 private:
  static constexpr std::array<Vec3, 13> ways{{{1, 0, 0},
                                              {0, 1, 0},
                                              {0, 0, 1},
                                              {1, 1, 0},
                                              {1, -1, 0},
                                              {1, 0, 1},
                                              {1, 0, -1},
                                              {0, 1, 1},
                                              {0, 1, -1},
                                              {1, 1, 1},
                                              {1, 1, -1},
                                              {1, -1, 1},
                                              {1, -1, -1}}};
  std::vector<Vec3> points_;
};

}  // namespace

std::vector<Vec3> motion_hull(const scene::Description& at_rest) {
  constexpr double max_steps = 24;
  const double last = last_key_time(at_rest);
  const int steps = static_cast<int>(std::clamp(last, 1.0, max_steps));
  std::vector<Vec3> hull;
  std::map<Id<scene::Mesh>, Extremes> of_meshes;
  for (int step = 0; step <= steps; ++step) {
    const scene::Description scene = posed(at_rest, std::round(last * step / steps));
    if (!scene.meshes.is_unchanged_copy_of(at_rest.meshes)) of_meshes.clear();
    Extremes of_frame;
    traverse(scene, placed_root(scene),
             [&](const scene::Placed& placed, const scene::Object& object) {
               if (const auto* mesh = std::get_if<Id<scene::Mesh>>(&object.content)) {
                 const auto [entry, is_new] = of_meshes.try_emplace(*mesh);
                 if (is_new) {
                   for (const Vec3 position : scene.meshes[*mesh].positions)
                     entry->second.add(position);
                 }
                 for (const Vec3 point : entry->second.points())
                   of_frame.add(placed.world_from_object.point(point));
               }
               // The box of an operand may be far larger than what is left of it.
               const auto* group = std::get_if<scene::Group>(&object.content);
               return group != nullptr && group->operation == scene::Operation::collection;
             });
    hull.insert(hull.end(), of_frame.points().begin(), of_frame.points().end());
  }
  return hull;
}

Subject including(const Subject& subject, const std::vector<Vec3>& points) {
  if (points.empty()) return subject;
  Subject wider = subject;
  for (const Vec3 point : points) wider.bounds = merge(wider.bounds, point);
  wider.support_distance = [own = subject.support_distance, points](Vec3 direction) {
    double farthest = own(direction);
    for (const Vec3 point : points) farthest = std::max(farthest, dot(direction, point));
    return farthest;
  };
  return wider;
}

}  // namespace lancer::studio
