#pragma once

#include <functional>
#include <map>

#include "formats/openscad/facets.h"
#include "formats/openscad/region.h"
#include "scene/mesh.h"

namespace lancer::openscad {

/// The files that statements import, by the names that they give. Missing ones are not in it.
using ImportedFiles = std::map<std::string, std::filesystem::path>;

/// A subtree, as a design of its own.
struct Script {
  std::string text;
  std::vector<std::filesystem::path> files;
};

/// Works out the statements that OpenSCAD 2021.01 does not know, so that it gets their points.
struct Evaluator {
  std::function<scene::Mesh(const Node&)> mesh;
  std::function<Region(const Node&)> region;
};

/// The sides that a solid curve gets at least, when OpenSCAD has to mesh it. Its time grows much
/// faster than their number.
inline constexpr int exported_sides = 32;

/// Whether it is an `import` that its reader must centre, since 2021.01 only centres an SVG.
bool needs_centring(const Node& node);

/// The text is written from the parsed values and never copied from the file, so it can hold
/// nothing but the known statements and plain values. It means the same to every version.
Script write_script(const Node& node, Facets facets, const Evaluator& evaluator,
                    const ImportedFiles& imports, std::span<const std::filesystem::path> fonts);

}  // namespace lancer::openscad
