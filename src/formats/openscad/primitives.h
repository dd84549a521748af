#pragma once

#include <optional>

#include "formats/openscad/facets.h"
#include "formats/openscad/region.h"
#include "formats/openscad/report.h"
#include "scene/object.h"

namespace lancer::openscad {

struct ExactShape {
  scene::Content content;
  Affine frame;
};

/// A cube, sphere or cylinder with no facets; a square or circle raised to `height`.
/// Nothing if it has no volume.
std::optional<ExactShape> exact_shape(const Node& node, double height = 1);

/// The torus that a whole turn of a lone circle makes, if the statement is one.
std::optional<ExactShape> as_torus(const Node& node);

/// A cube, sphere or cylinder.
scene::Mesh primitive_mesh(const Node& node, Facets facets);

/// A square, circle or polygon.
Region primitive_region(const Node& node, Facets facets, Warnings& warnings);

}  // namespace lancer::openscad
