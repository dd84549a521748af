#pragma once

#include <filesystem>

#include "base/diagnostics.h"
#include "formats/load_options.h"
#include "scene/description.h"

namespace lancer {

/// What a shot is taken of.
struct ShotModel {
  std::filesystem::path path;
  LoadOptions options;              ///< Those that it was read with.
  scene::Description bare;          ///< Before the shot was applied.
  std::optional<Source> shot_file;  ///< If it was opened through one.
};

/// A scene, and the text that its objects' offsets point into.
struct LoadedScene {
  Source source;
  scene::Description description;
  std::optional<ShotModel> model;  ///< Absent for a scene that is not a model or a shot of one.

  /// That of the file that was opened.
  const Source& own_source() const {
    return model && model->shot_file ? *model->shot_file : source;
  }
};

/// Whatever has no other format's extension is read as one, unless it starts as Mitsuba's scenes
/// do.
bool is_scn_file(const std::filesystem::path& path);

/// Reads and validates a scene. Throws `Error` if it cannot be rendered; `diagnostics` then holds
/// the faults that have a place in the file, and in any case the warnings.
LoadedScene load_with_source(const std::filesystem::path& path, Diagnostics& diagnostics,
                             LoadOptions options = {});

inline scene::Description load_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                                     const LoadOptions& options = {}) {
  return load_with_source(path, diagnostics, options).description;
}

}  // namespace lancer
