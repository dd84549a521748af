#pragma once

#include "formats/mesh/assimp.h"

namespace lancer::gltf {

/// Moves a part's vertices by its morph targets' default weights. `mesh` holds only that part.
void apply_morphs(const aiMesh& part, scene::Mesh& mesh);

/// Moves them to where their joints are, in the space of the whole file.
void apply_skin(const aiMesh& part, const aiNode& root, scene::Mesh& mesh);

}  // namespace lancer::gltf
