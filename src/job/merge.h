#pragma once

#include "job/options/options.h"
#include "job/rendering.h"

namespace lancer::job {

/// The picture of checkpoints that hold different samples of one render. Of the options, those for
/// denoising, layers and the view transform apply. Throws `Error`.
Rendering merged_picture(std::span<const std::filesystem::path> checkpoints,
                         const Options& options);

}  // namespace lancer::job
