#pragma once

#include "panels/fields.h"
#include "scene/material_parameters.h"

namespace lancer::viewer {

/// How the form finds the material that it edits.
struct MaterialPlace {
  Fields<scene::Material>::Read read;
  Fields<scene::Material>::Write write;
  double scale = 1;  ///< From the space of its object to the world.

  Fields<scene::Material> fields(Form& form, Workspace& workspace) const {
    return {form, workspace, read, write};
  }
};

/// The kind of texture in a slot, and the main values of the one that is there.
void add_texture(Form& form, Workspace& workspace, const MaterialPlace& place,
                 const scene::MapSlot& slot);

}  // namespace lancer::viewer
