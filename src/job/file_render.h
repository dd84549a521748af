#pragma once

#include "job/renderer.h"

namespace lancer::job {

/// Renders and writes a picture, unless `progress` calls it off. Until it is written the samples
/// are kept in a checkpoint beside it. Throws `Error`, which says where the work is.
Rendering render_to_file(const Renderer& renderer, const std::filesystem::path& output,
                         const render::Progress& progress);

}  // namespace lancer::job
