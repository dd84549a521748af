#pragma once

#include "base/diagnostics.h"
#include "base/process.h"
#include "formats/load_options.h"

// The user's own OpenSCAD.

namespace lancer::openscad {

/// The one that LANCER_OPENSCAD names, or else that on the PATH. Throws `Error` if there is none,
/// saying that it is needed for `purpose`.
std::filesystem::path find_openscad(std::string_view purpose);

/// The same file by a path with no "..". After a linked folder, that leads to its target's parent.
std::filesystem::path without_dots(const std::filesystem::path& file);

/// A warning or an error that OpenSCAD printed.
struct Message {
  Severity severity = Severity::warning;
  std::string text;
  std::filesystem::path file;  ///< Empty if it has no place.
  size_t line = 0;
};

std::vector<Message> messages_in(const std::string& output);

/// Why a run failed, for one that printed no error of the usual form.
std::string describe_failure(const Outcome& outcome);

struct CsgExport {
  std::string text;
  std::vector<std::filesystem::path> files;  ///< All that the design includes, uses or imports.
  std::string output;                        ///< What OpenSCAD printed.
  Source design;
};

/// The value that the user gives `$preview`, if any.
std::optional<bool> chosen_preview(const LoadOptions& options);

/// Has OpenSCAD run a `.scad` file, and passes on its warnings and errors.
CsgExport export_csg(const std::filesystem::path& design, const LoadOptions& options,
                     Diagnostics& diagnostics);

}  // namespace lancer::openscad
