#pragma once

namespace lancer::openscad {

/// OpenSCAD prints six digits, so faces that met can be this share of their place apart.
inline constexpr double export_precision = 1e-5;

}  // namespace lancer::openscad
