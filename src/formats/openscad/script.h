#pragma once

#include <map>

#include "formats/openscad/facets.h"

namespace lancer::openscad {

/// The files that statements import, by the names that they give. Missing ones are not in it.
using ImportedFiles = std::map<std::string, std::filesystem::path>;

/// A subtree, as a design of its own.
struct Script {
  std::string text;
  std::vector<std::filesystem::path> files;
  bool has_roof = false;
};

/// The sides that a solid curve gets at least, when OpenSCAD has to mesh it. Its time grows much
/// faster than their number.
inline constexpr int exported_sides = 32;

/// The text is written from the parsed values and never copied from the file, so it can hold
/// nothing but the known statements and plain values.
Script write_script(const Node& node, Facets facets, const ImportedFiles& imports,
                    std::span<const std::filesystem::path> fonts);

}  // namespace lancer::openscad
