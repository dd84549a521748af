#pragma once

#include <set>

#include "math/bounds.h"
#include "scene/description.h"

namespace lancer::scene {

/// A box around the shapes that wear these materials, less what is endless or only cuts.
Bounds extent_of(const Description& scene, const std::set<Id<Material>>& materials);

/// The same for each object, in the world. No object may be shared.
std::vector<Bounds> extents_of_objects(const Description& scene);

Bounds bounds_of(const Mesh& mesh);

}  // namespace lancer::scene
