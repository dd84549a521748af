#pragma once

#include "model/workspace.h"
#include "panels/form.h"

// The parts of the properties form. Each edits the workspace, for its present selection.

namespace lancer::viewer {

/// A round number near a fiftieth of the scene.
double length_step(const Workspace& workspace);
NumberRange lengths(const Workspace& workspace, double low = -limits::magnitude);

/// For a scene that has the studio.
void add_shot(Form& form, Workspace& workspace);
/// For a model: the finish of the part that is selected.
void add_part(Form& form, Workspace& workspace);
void add_placement(Form& form, Workspace& workspace);
void add_material(Form& form, Workspace& workspace);
void add_light(Form& form, Workspace& workspace, Id<scene::Light> id);
/// The background, shutter, fog, atmosphere and light model.
void add_surroundings(Form& form, Workspace& workspace);
void add_atmosphere(Form& form, Workspace& workspace);

/// What decides which rows a material has.
std::vector<int> material_outline(const scene::Description& scene, Id<scene::Material> id);

}  // namespace lancer::viewer
