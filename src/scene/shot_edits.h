#pragma once

#include "scene/description.h"

namespace lancer::scene {

/// One material, with its textures, for a `Restyling`.
std::shared_ptr<const Description> swatch_of(const Description& scene, Id<Material> id);

/// The shot that turns `bare`, a model as its file has it, into `edited`: its own, with a finish
/// for each material that has been changed since. Empty if no shot can, as when a part has been
/// moved.
std::optional<Shot> shot_with_edits(Description bare, Description edited);

/// Adds a finish, in place of any earlier one for the same parts. An empty one only removes that.
void set_finish(Shot& shot, Restyling restyling);

}  // namespace lancer::scene
