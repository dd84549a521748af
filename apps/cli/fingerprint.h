#pragma once

#include "commands.h"
#include "render/long/checkpoint.h"
#include "render/setup.h"

namespace lancer::cli {

/// The content of a scene's files. Where they are, and what the scene itself is called, is left
/// out.
render::Fingerprint files_fingerprint(std::span<const std::filesystem::path> files);

/// Adds the options that change what a sample is.
render::Fingerprint with_settings(render::Fingerprint fingerprint, const LoadOptions& load,
                                  const render::Options& options, const render::Setup& setup);

}  // namespace lancer::cli
