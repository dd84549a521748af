#pragma once

#include "model/workspace.h"
#include "panels/form.h"

// The parts of the properties form. Each edits the workspace, for its present selection.

namespace lancer::viewer {

void add_placement(Form& form, Workspace& workspace);
void add_material(Form& form, Workspace& workspace);
void add_light(Form& form, Workspace& workspace, Id<scene::Light> id);
/// The background, fog and light model.
void add_surroundings(Form& form, Workspace& workspace);

}  // namespace lancer::viewer
