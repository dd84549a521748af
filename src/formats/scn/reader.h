#pragma once

#include "base/diagnostics.h"
#include "formats/load_options.h"

namespace lancer::scn {

/// Translates the text of a .scn file. The result is only whole if no error was reported.
scene::Description read_scene(const Source& source, Diagnostics& diagnostics,
                              const LoadOptions& options);

}  // namespace lancer::scn
