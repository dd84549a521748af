#pragma once

#include "formats/load_options.h"
#include "formats/scn/write_properties.h"

// A .scn file whose Scene holds only a Shot: the name of a model, and how to read and show it.

namespace lancer::scn {

struct ShotFile {
  std::string model;  ///< As the file names it. It may be empty.
  LoadOptions options;
  std::vector<std::filesystem::path> files;  ///< Itself, and the images of its finishes.
};

bool is_shot(const Source& source);

/// Throws `Error` once its faults have been reported.
ShotFile read_shot(const Source& source, Diagnostics& diagnostics);

/// For a file at `target`.
std::string shot_text(const std::filesystem::path& model, const LoadOptions& options,
                      const std::filesystem::path& target, FileNamer& files);

}  // namespace lancer::scn
