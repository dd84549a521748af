#include "formats/openscad/region.h"

#include "formats/openscad/geos.h"

namespace lancer::openscad {
namespace {

using geos::context;
using geos::Geometry;
using geos::own;

bool is_inside_oddly(std::span<const Ring> rings, Vec2 point) {
  bool inside = false;
  for (const Ring& ring : rings) {
    for (size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
      const Vec2 a = ring[before] - point;
      const Vec2 b = ring[i] - point;
      if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
    }
  }
  return inside;
}

Vec2 point_inside(const GEOSGeometry* polygon) {
  const Geometry point = own(GEOSPointOnSurface_r(context(), polygon));
  Vec2 result;
  GEOSGeomGetX_r(context(), point.get(), &result.x);
  GEOSGeomGetY_r(context(), point.get(), &result.y);
  return result;
}

Geometry mitred(const Geometry& geometry, double distance, double longest_mitre = any_mitre) {
  return own(GEOSBufferWithStyle_r(context(), geometry.get(), distance, 1, GEOSBUF_CAP_FLAT,
                                   GEOSBUF_JOIN_MITRE, longest_mitre));
}

}  // namespace

std::vector<Vec2> corners_of(const Region& region) {
  std::vector<Vec2> corners;
  for (const Patch& patch : region) {
    for (const Ring& ring : patch) corners.insert(corners.end(), ring.begin(), ring.end());
  }
  return corners;
}

Bounds bounds_of(const Region& region) {
  Bounds bounds;
  for (const Patch& patch : region) {
    for (const Vec2 corner : patch[0]) bounds = merge(bounds, at_height(corner, 0));
  }
  return bounds;
}

Region transformed(Region region, const Affine& map) {
  const double area_scale = cross(map.x, map.y).z;
  if (std::abs(area_scale) <= 1e-12 * length(map.x) * length(map.y)) return {};
  for (Patch& patch : region) {
    for (Ring& ring : patch) {
      for (Vec2& corner : ring) {
        const Vec3 moved = map.point(at_height(corner, 0));
        corner = {moved.x, moved.y};
      }
      if (area_scale < 0) std::ranges::reverse(ring);
    }
  }
  return region;
}

bool is_convex(const Ring& ring) {
  double total_turn = 0;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 corner = ring[(i + 1) % ring.size()];
    const Vec2 in = corner - ring[i];
    const Vec2 out = ring[(i + 2) % ring.size()] - corner;
    if (cross(in, out) <= 0) return false;
    total_turn += angle_between(in, out);
  }
  return total_turn < 3 * pi;  // A star turns left at every corner too.
}

bool is_convex(const Region& region) {
  return region.size() == 1 && region[0].size() == 1 && is_convex(region[0][0]);
}

Region fill_even_odd(std::span<const Ring> rings) {
  std::vector<Geometry> lines;
  for (const Ring& ring : rings) {
    if (ring.size() >= 3) lines.push_back(geos::closed_line(ring));
  }
  const Geometry tangle = geos::collection(GEOS_MULTILINESTRING, std::move(lines));
  const Geometry net = own(GEOSUnaryUnion_r(context(), tangle.get()));
  const GEOSGeometry* edges = net.get();
  const Geometry cells = own(GEOSPolygonize_r(context(), &edges, 1));
  Region filled;
  for (const GEOSGeometry* cell : geos::polygons_in(cells.get())) {
    if (is_inside_oddly(rings, point_inside(cell))) filled.push_back(geos::to_patch(cell));
  }
  return unite(filled);
}

Region unite(std::span<const Patch> patches) {
  if (patches.size() <= 1) return {patches.begin(), patches.end()};
  const Geometry heap = geos::polygons(patches, GEOS_GEOMETRYCOLLECTION);
  return geos::to_region(own(GEOSDisjointSubsetUnion_r(context(), heap.get())));
}

Region subtract(const Region& region, const Region& cutter) {
  return geos::to_region(
      own(GEOSDifference_r(context(), geos::polygons(region).get(), geos::polygons(cutter).get())));
}

Region intersect(const Region& a, const Region& b) {
  return geos::to_region(
      own(GEOSIntersection_r(context(), geos::polygons(a).get(), geos::polygons(b).get())));
}

Region convex_hull(std::span<const Vec2> points) {
  if (points.size() < 3) return {};
  return geos::to_region(own(GEOSConvexHull_r(context(), geos::closed_line(points).get())));
}

Region shrunk(const Region& region, double distance, double longest_mitre) {
  return geos::to_region(mitred(geos::polygons(region), -distance, longest_mitre));
}

Region without_slivers(const Region& region, double width) {
  if (region.empty() || is_convex(region)) return region;
  const Geometry closed = mitred(geos::polygons(region), width / 2);
  const Geometry opened = mitred(mitred(closed, -width), width / 2);
  return geos::to_region(own(GEOSTopologyPreserveSimplify_r(context(), opened.get(), width / 1e4)));
}

std::vector<Triangle2> triangulate(const Region& region) {
  const Geometry pieces =
      own(GEOSConstrainedDelaunayTriangulation_r(context(), geos::polygons(region).get()));
  std::vector<Triangle2> triangles;
  for (const Patch& piece : geos::to_region(pieces))
    triangles.push_back({piece[0][0], piece[0][1], piece[0][2]});
  return triangles;
}

}  // namespace lancer::openscad
