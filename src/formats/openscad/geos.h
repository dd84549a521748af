#pragma once

#include <memory>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "formats/openscad/region.h"

// Between regions and the objects of GEOS.

namespace lancer::openscad::geos {

/// This thread's.
GEOSContextHandle_t context();

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

/// Takes what a call returned. Throws `Error` with the library's message if it failed.
Geometry own(GEOSGeometry* result);

Geometry closed_line(std::span<const Vec2> points);
Geometry collection(GEOSGeomTypes type, std::vector<Geometry> parts);
Geometry polygons(std::span<const Patch> patches, GEOSGeomTypes type = GEOS_MULTIPOLYGON);

/// The polygons in a geometry. Lines and points, which have no area, are left out.
std::vector<const GEOSGeometry*> polygons_in(const GEOSGeometry* geometry);
Patch to_patch(const GEOSGeometry* polygon);
Region to_region(const Geometry& geometry);

}  // namespace lancer::openscad::geos
