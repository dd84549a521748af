#pragma once

#include "job/render_job.h"

namespace lancer::job {

enum class BatchEnd : uint8_t { done, failed_in_part, interrupted };

/// Renders each scene with the options of `spec`. Its output may be a folder, a name in which *
/// stands for each scene's, or for several scenes a contact sheet. Among several, one that fails is
/// reported and the rest go on.
BatchEnd run_batch(Spec spec, std::span<const std::filesystem::path> scenes,
                   const render::Communicator& communicator, const Host& host);

}  // namespace lancer::job
