#include "formats/openscad/geos.h"

#include <string>

#include "base/error.h"

namespace lancer::openscad::geos {
namespace {

struct Session {
  GEOSContextHandle_t handle = GEOS_init_r();
  std::string failure;

  Session() {
    const auto note = [](const char* message, void* text) {
      *static_cast<std::string*>(text) = message;
    };
    GEOSContext_setErrorMessageHandler_r(handle, note, &failure);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { GEOS_finish_r(handle); }
};

Session& session() {
  thread_local Session session;
  return session;
}

GEOSCoordSequence* closed_sequence(std::span<const Vec2> points) {
  const auto count = static_cast<unsigned>(points.size());
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(context(), count + 1, 2);
  for (unsigned i = 0; i <= count; ++i)
    GEOSCoordSeq_setXY_r(context(), sequence, i, points[i % count].x, points[i % count].y);
  return sequence;
}

std::vector<GEOSGeometry*> release(std::vector<Geometry>& parts) {
  std::vector<GEOSGeometry*> released;
  released.reserve(parts.size());
  for (Geometry& part : parts) released.push_back(part.release());
  return released;
}

Geometry polygon(const Patch& patch) {
  std::vector<Geometry> rings;
  rings.reserve(patch.size());
  for (const Ring& ring : patch)
    rings.push_back(own(GEOSGeom_createLinearRing_r(context(), closed_sequence(ring))));
  std::vector<GEOSGeometry*> all = release(rings);
  return own(GEOSGeom_createPolygon_r(context(), all[0], all.data() + 1, all.size() - 1));
}

Ring to_ring(const GEOSGeometry* line, bool anticlockwise) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), line);
  Ring ring(GEOSGeomGetNumPoints_r(context(), line) - 1);
  for (unsigned i = 0; i < ring.size(); ++i)
    GEOSCoordSeq_getXY_r(context(), sequence, i, &ring[i].x, &ring[i].y);
  char is_anticlockwise = 0;
  GEOSCoordSeq_isCCW_r(context(), sequence, &is_anticlockwise);
  if ((is_anticlockwise != 0) != anticlockwise) std::ranges::reverse(ring);
  return ring;
}

}  // namespace

GEOSContextHandle_t context() { return session().handle; }

Geometry own(GEOSGeometry* result) {
  if (result == nullptr) throw Error("its outlines are too tangled: " + session().failure);
  return Geometry(result);
}

Geometry closed_line(std::span<const Vec2> points) {
  return own(GEOSGeom_createLineString_r(context(), closed_sequence(points)));
}

Geometry collection(GEOSGeomTypes type, std::vector<Geometry> parts) {
  std::vector<GEOSGeometry*> all = release(parts);
  return own(GEOSGeom_createCollection_r(context(), type, all.data(), all.size()));
}

Geometry polygons(std::span<const Patch> patches, GEOSGeomTypes type) {
  std::vector<Geometry> parts;
  parts.reserve(patches.size());
  for (const Patch& patch : patches) parts.push_back(polygon(patch));
  return collection(type, std::move(parts));
}

std::vector<const GEOSGeometry*> polygons_in(const GEOSGeometry* geometry) {
  std::vector<const GEOSGeometry*> found;
  for (int i = 0; i < GEOSGetNumGeometries_r(context(), geometry); ++i) {
    const GEOSGeometry* part = GEOSGetGeometryN_r(context(), geometry, i);
    if (GEOSGeomTypeId_r(context(), part) == GEOS_POLYGON && GEOSisEmpty_r(context(), part) == 0)
      found.push_back(part);
  }
  return found;
}

Patch to_patch(const GEOSGeometry* polygon) {
  Patch patch{to_ring(GEOSGetExteriorRing_r(context(), polygon), true)};
  for (int i = 0; i < GEOSGetNumInteriorRings_r(context(), polygon); ++i)
    patch.push_back(to_ring(GEOSGetInteriorRingN_r(context(), polygon, i), false));
  return patch;
}

Region to_region(const Geometry& geometry) {
  Region region;
  for (const GEOSGeometry* polygon : polygons_in(geometry.get()))
    region.push_back(to_patch(polygon));
  return region;
}

}  // namespace lancer::openscad::geos
