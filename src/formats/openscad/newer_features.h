#pragma once

#include <span>
#include <string>

// Getting the user's OpenSCAD to run a design that uses a newer or an experimental feature.

namespace lancer::openscad {

/// The argument that supplies what a run's `output` says is missing, and that is not among those
/// `given`. Empty if there is none.
std::string argument_for_missing_feature(std::string_view output,
                                         std::span<const std::string> given);

/// Puts the real statements in the place of the markers that such an argument leaves in `.csg`
/// text.
std::string with_markers_replaced(std::string csg);

}  // namespace lancer::openscad
