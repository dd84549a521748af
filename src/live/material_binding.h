#pragma once

#include "live/selection.h"

// Which objects have which material, and so what an edit of one changes.

namespace lancer::live {

/// Gives its own copy to each object of a .scn that only shares a material by chance: with an equal
/// neighbour, or by having none. An edit then changes that object alone, and no geometry. Very
/// large scenes are left as they are.
void separate_materials(scene::Description& scene);

struct MaterialBinding {
  Id<scene::Material> material;
  scene::ObjectId owner;   ///< The object itself or a group around it; none for the default.
  size_t owner_count = 0;  ///< All the objects that name this material.
};

MaterialBinding material_binding(const scene::Description& scene, const ObjectPath& path);

/// Gives the last object of `path` a copy of its material, and returns that.
Id<scene::Material> give_own_material(scene::Description& scene, const ObjectPath& path);

}  // namespace lancer::live
