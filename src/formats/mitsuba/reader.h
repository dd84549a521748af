#pragma once

#include "base/diagnostics.h"
#include "formats/load_options.h"
#include "scene/description.h"

namespace lancer::mitsuba {

/// Whether its root is `<scene version="...">`, in lower case, and its name does not end in .scn.
bool is_scene(const Source& source);
/// The same for a file, which is not one if it cannot be read.
bool is_scene_file(const std::filesystem::path& path);

/// Translates a scene of Mitsuba 0.5 to 3. What is left out or approximated is named once, as a
/// warning. The result is only whole if no error was reported.
scene::Description read_scene(const Source& source, Diagnostics& diagnostics,
                              const LoadOptions& options);

}  // namespace lancer::mitsuba
