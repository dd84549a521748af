#pragma once

#include <optional>

#include "formats/openscad/script.h"

// What OpenSCAD has exported, kept in the user's cache folder. An entry appears whole or not at
// all, so runs may overlap or be killed. Without a folder to write in, nothing is kept.

namespace lancer::openscad::cache {

/// A name that changes with the script, the content of its files, and the program.
std::string name_for(const Script& script, const std::filesystem::path& program);

std::optional<std::filesystem::path> find(const std::string& name);

/// Also clears out the entries that have not been used for a month.
void keep(const std::string& name, std::string_view bytes);

}  // namespace lancer::openscad::cache
