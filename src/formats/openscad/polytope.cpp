#include "formats/openscad/polytope.h"

#include <tuple>

#include "formats/openscad/precision.h"
#include "scene/mesh_topology.h"

namespace lancer::openscad {
namespace {

Bounds box_around(const Polytope& polytope) {
  Bounds bounds;
  for (const Face& face : polytope) {
    for (const Vec3 corner : face.corners) bounds = merge(bounds, corner);
  }
  return bounds;
}

void drop_repeats(std::vector<Vec3>& points) {
  std::ranges::sort(points, {}, [](Vec3 p) { return std::tuple(p.x, p.y, p.z); });
  points.erase(std::ranges::unique(points).begin(), points.end());
}

Face cap_through(std::vector<Vec3> points, const HalfSpace& side) {
  drop_repeats(points);
  Vec3 center;
  for (const Vec3 point : points) center += point / static_cast<double>(points.size());
  const Basis axes = basis_around(side.normal);
  std::ranges::sort(points, {}, [&](Vec3 p) {
    return std::atan2(dot(p - center, axes.y), dot(p - center, axes.x));
  });
  return {side, std::move(points)};
}

/// Sutherland and Hodgman's clipping of each face, then a cap over the opening.
Polytope clipped(Polytope polytope, const HalfSpace& side) {
  std::vector<Vec3> rim;
  for (Face& face : polytope) {
    const auto is_inside = [&](Vec3 p) { return side.height(p) <= 0; };
    if (std::ranges::all_of(face.corners, is_inside)) continue;
    std::vector<Vec3> kept;
    for (size_t i = 0; i < face.corners.size(); ++i) {
      Vec3 in = face.corners[i];
      Vec3 out = face.corners[(i + 1) % face.corners.size()];
      if (is_inside(in)) kept.push_back(in);
      if (is_inside(in) == is_inside(out)) continue;
      // Always from the inner end, so that both faces of an edge get the same point.
      if (!is_inside(in)) std::swap(in, out);
      rim.push_back(in + (side.height(in) / (side.height(in) - side.height(out))) * (out - in));
      kept.push_back(rim.back());
    }
    face.corners = std::move(kept);
  }
  polytope.push_back(cap_through(std::move(rim), side));
  std::erase_if(polytope, [](const Face& face) { return face.corners.size() < 3; });
  return polytope;
}

/// Cuts parts by one another, and counts the work.
class Knife {
 public:
  bool is_worn() const { return faces_seen_ > max_faces; }

  /// Keeps what is in the cutter. What is outside goes to `offcuts`, if given.
  Polytope cut(const Polytope& part, const Polytope& cutter, const Bounds& cutter_bounds,
               ConvexParts* offcuts) {
    faces_seen_ += part.size();
    const Bounds bounds = box_around(part);
    if (overlap(bounds, cutter_bounds).is_empty()) return {};
    Polytope rest = part;
    faces_seen_ += copying_cost * part.size();
    const double flush = export_precision * std::max(bounds.diagonal(), bounds.magnitude());
    for (const Face& blade : cutter) {
      const auto [lowest, highest] = heights(rest, blade.side);
      if (lowest >= -flush || is_worn()) return {};
      if (highest <= flush) continue;
      if (offcuts != nullptr) {
        faces_seen_ += copying_cost * rest.size();
        offcuts->push_back(clipped(rest, blade.side.complement()));
        offcuts->back().shrink_to_fit();
      }
      rest = clipped(std::move(rest), blade.side);
    }
    return rest;
  }

 private:
  /// Under half a second.
  static constexpr size_t max_faces = 30'000'000;
  static constexpr size_t copying_cost = 10;

  std::pair<double, double> heights(const Polytope& polytope, const HalfSpace& side) {
    faces_seen_ += polytope.size();
    std::pair range{infinity, -infinity};
    for (const Face& face : polytope) {
      for (const Vec3 corner : face.corners) {
        const double height = side.height(corner);
        range = {std::min(range.first, height), std::max(range.second, height)};
      }
    }
    return range;
  }

  size_t faces_seen_ = 0;
};

}  // namespace

Polytope to_polytope(const scene::Mesh& mesh) {
  Polytope polytope;
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    const auto [a, b, c] = mesh.triangles[t];
    std::vector corners{mesh.positions[a], mesh.positions[b], mesh.positions[c]};
    const Vec3 area = area_vector(mesh, t);
    // The plane of a needle is only rounding.
    const double extent =
        length_squared(corners[1] - corners[0]) + length_squared(corners[2] - corners[0]);
    if (length(area) <= 1e-9 * extent) continue;
    const Vec3 normal = normalize(area);
    polytope.push_back({{normal, dot(normal, corners[0])}, std::move(corners)});
  }
  return polytope;
}

std::vector<Vec3> corners_of(const Polytope& polytope) {
  std::vector<Vec3> corners;
  for (const Face& face : polytope)
    corners.insert(corners.end(), face.corners.begin(), face.corners.end());
  drop_repeats(corners);
  return corners;
}

Polytope transformed(Polytope polytope, const Affine& map) {
  if (determinant(map) == 0) return {};
  const Affine back = inverse(map);
  for (Face& face : polytope) {
    const Vec3 on_plane = map.point(face.side.offset * face.side.normal);
    const Vec3 normal = normalize(back.transposed(face.side.normal));
    face.side = {normal, dot(normal, on_plane)};
    for (Vec3& corner : face.corners) corner = map.point(corner);
  }
  return polytope;
}

std::optional<ConvexParts> subtract(ConvexParts parts, const ConvexParts& cutters) {
  Knife knife;
  for (const Polytope& cutter : cutters) {
    const Bounds cutter_bounds = box_around(cutter);
    ConvexParts left;
    for (Polytope& part : parts) {
      ConvexParts offcuts;
      const bool is_missed = knife.cut(part, cutter, cutter_bounds, &offcuts).empty();
      if (knife.is_worn()) return std::nullopt;
      if (is_missed) {
        left.push_back(std::move(part));
      } else {
        std::ranges::move(offcuts, std::back_inserter(left));
      }
    }
    parts = std::move(left);
  }
  return parts;
}

std::optional<ConvexParts> intersect(const ConvexParts& a, const ConvexParts& b) {
  Knife knife;
  ConvexParts common;
  for (const Polytope& cutter : b) {
    const Bounds cutter_bounds = box_around(cutter);
    for (const Polytope& part : a) {
      Polytope piece = knife.cut(part, cutter, cutter_bounds, nullptr);
      if (knife.is_worn()) return std::nullopt;
      if (!piece.empty()) common.push_back(std::move(piece));
    }
  }
  return common;
}

}  // namespace lancer::openscad
