#include "formats/openscad/projection.h"

#include "formats/openscad/precision.h"
#include "scene/mesh_topology.h"

namespace lancer::openscad {
namespace {

/// Joins segments end to end. They may point either way.
class Chains {
 public:
  void add(Vec2 a, Vec2 b) {
    if (a == b) return;
    links_.emplace(key(a), b);
    links_.emplace(key(b), a);
  }

  std::vector<Ring> rings() && {
    std::vector<Ring> found;
    while (!links_.empty()) {
      Ring& ring = found.emplace_back();
      for (auto link = links_.begin(); link != links_.end();) {
        const Vec2 from{link->first.first, link->first.second};
        const Vec2 to = link->second;
        ring.push_back(from);
        links_.erase(link);
        links_.erase(std::find_if(links_.lower_bound(key(to)), links_.end(),
                                  [&](const auto& back) { return back.second == from; }));
        link = links_.find(key(to));
      }
    }
    return found;
  }

 private:
  static std::pair<double, double> key(Vec2 p) { return {p.x, p.y}; }

  std::multimap<std::pair<double, double>, Vec2> links_;
};

Region cut_mesh(scene::Mesh mesh, const Affine& frame) {
  const scene::MeshTopology welded(mesh);
  for (Vec3& position : mesh.positions) position = frame.point(position);
  Chains chains;
  for (const std::array<uint32_t, 3>& triangle : mesh.triangles) {
    Ring ends;
    for (int k = 0; k < 3; ++k) {
      // Always from below, so that both faces of an edge get the same point.
      const auto [low, high] = std::ranges::minmax(
          mesh.positions[triangle[k]], mesh.positions[triangle[(k + 1) % 3]], {}, &Vec3::z);
      if (low.z > 0 || high.z <= 0) continue;
      const Vec3 crossing = low + (low.z / (low.z - high.z)) * (high - low);
      ends.push_back({crossing.x, crossing.y});
    }
    if (!ends.empty()) chains.add(ends[0], ends[1]);
  }
  return fill_even_odd(std::move(chains).rings());
}

bool only_combines(const Node& node) {
  return is_union(node.kind) || is_cut(node.kind) || node.kind == Kind::projection;
}

/// The cut through a boolean is the boolean of the cuts.
Region cut(const Node& node, const Affine& frame, Bodies& bodies) {
  std::vector<Region> operands;
  if (only_combines(node)) {
    const Affine inner = frame * bodies.frame(node);
    for (const Node* child : node.children) operands.push_back(cut(*child, inner, bodies));
  } else {
    for (const scene::Mesh& mesh : bodies.body(node).meshes)
      operands.push_back(cut_mesh(mesh, frame));
  }
  return combine(node.kind, operands);
}

/// How far from z = 0 anything in the statement lies.
double reach(const Node& node, const Affine& frame, Bodies& bodies) {
  double farthest = 0;
  if (only_combines(node)) {
    for (const Node* child : node.children)
      farthest = std::max(farthest, reach(*child, frame * bodies.frame(node), bodies));
    return farthest;
  }
  for (const scene::Mesh& mesh : bodies.body(node).meshes) {
    for (const Vec3 position : mesh.positions)
      farthest = std::max(farthest, std::abs(frame.point(position).z));
  }
  return farthest;
}

std::optional<Region> shadow(const Node& node, Bodies& bodies) {
  constexpr size_t max_parts = 2000;
  const std::optional<ConvexParts> parts = bodies.parts_of_children(node);
  if (!parts || parts->size() > max_parts) return std::nullopt;
  std::vector<Region> shadows;
  for (const Polytope& part : *parts) {
    std::vector<Vec2> corners;
    for (const Vec3 corner : corners_of(part)) corners.push_back({corner.x, corner.y});
    shadows.push_back(convex_hull(corners));
  }
  return combine(Kind::group, shadows);
}

}  // namespace

std::optional<Region> project(const Node& node, Bodies& bodies) {
  if (!node.flag("cut")) return shadow(node, bodies);
  // A face that lies in the plane is part of the cut, whichever side its solid is on.
  const double hair = export_precision / 2 * reach(node, {}, bodies);
  const std::array sides{cut(node, translation({0, 0, hair}), bodies),
                         cut(node, translation({0, 0, -hair}), bodies)};
  return combine(Kind::group, sides);
}

}  // namespace lancer::openscad
