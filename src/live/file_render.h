#pragma once

#include "render/renderer.h"

namespace lancer::live {

/// Renders and writes a picture, unless `progress` calls it off. Until it is written the samples
/// are kept in a checkpoint beside it. Throws `Error`, which says where the work is.
render::Rendering render_to_file(const render::Renderer& renderer,
                                 const std::filesystem::path& output,
                                 const render::Progress& progress);

}  // namespace lancer::live
