#pragma once

#include <set>

#include "scene/description.h"

// The parts of a model, as a user names them.

namespace lancer::scene {

/// Copies the objects that are placed more than once, so that each place can change alone. Meshes
/// stay shared, and no object changes its id.
void unshare_objects(Description& scene);

/// The shapes in and under the objects whose names match, less those that only cut.
std::vector<ObjectId> shapes_named(const Description& scene, const std::string& pattern);

/// The shapes that wear one of these materials, less those that only cut.
std::vector<ObjectId> shapes_wearing(const Description& scene,
                                     const std::set<Id<Material>>& materials);

/// Whether it has any shape but those that only cut.
bool has_visible_shape(const Description& scene);

/// Each once, in the order of the file.
std::vector<std::string> part_names(const Description& scene);

/// What each object wears, with what it inherits. No object may be shared.
std::vector<Finish> worn_finishes(const Description& scene);

}  // namespace lancer::scene
