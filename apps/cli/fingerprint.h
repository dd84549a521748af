#pragma once

#include "commands.h"
#include "render/long/checkpoint.h"
#include "render/setup.h"

namespace lancer::cli {

/// The content of a scene's files, and how they are read. Where they are, and what the scene itself
/// is called, is left out.
render::Fingerprint scene_fingerprint(std::span<const std::filesystem::path> files,
                                      const LoadOptions& load);

/// Adds to a scene's the options that change what a sample is.
render::Fingerprint samples_fingerprint(render::Fingerprint scene, const render::Options& options,
                                        const render::Setup& setup);

/// Adds to a scene's all the options that change the finished picture. It needs no compiled scene.
render::Fingerprint picture_fingerprint(render::Fingerprint scene, const render::Options& options);

// These hashes are the same on every machine and in every version.
std::string content_hash(const std::filesystem::path& path);
std::string digest(const render::Fingerprint& fingerprint);

}  // namespace lancer::cli
