#pragma once

#include "formats/mitsuba/plugin.h"
#include "scene/description.h"

namespace lancer::mitsuba {

/// An object that has no material yet.
struct Shape {
  scene::Object object;
  bool is_inside_out = false;  ///< Mitsuba's front is our back.
};

/// A sphere, disk, cylinder, rectangle or cube. Absent if it is another kind of shape.
std::optional<Shape> read_analytic_shape(const Plugin& shape, bool is_textured,
                                         scene::Description& description);

}  // namespace lancer::mitsuba
