#pragma once

#include <map>

#include "job/options/spec.h"
#include "render/setup.h"

namespace lancer::job {

/// All that decides what a sample is, by name: the content of each file, and the settings.
using Fingerprint = std::map<std::string, std::string>;

/// In words, such as "the seed (3, not 0)". Empty if there is none.
std::string differences(const Fingerprint& stored, const Fingerprint& wanted);

/// The content of a scene's files, and the versions of their readers. Where they are, and what the
/// scene itself is called, is left out.
Fingerprint files_fingerprint(const scene::Description& description);

/// Adds to that the versions of classic mode and of the studio, where they have come to draw the
/// scene differently.
Fingerprint scene_fingerprint(const scene::Description& description, const Options& options);

/// Adds to the files' the options that change what a sample is.
Fingerprint samples_fingerprint(Fingerprint files, Spec spec, const render::Settings& settings);

/// Adds to the files' all the options that change the finished picture. It needs no compiled scene.
Fingerprint picture_fingerprint(Fingerprint files, const Spec& spec);

// These hashes are the same on every machine and in every version.
std::string content_hash(const std::filesystem::path& path);
std::string digest(const Fingerprint& fingerprint);

}  // namespace lancer::job
