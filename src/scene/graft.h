#pragma once

#include "scene/description.h"

namespace lancer::scene {

struct GraftOptions {
  SourceOffset source = 0;  ///< Of the element that names the model.
  bool keeps_materials = true;
};

/// Copies all of a model but its cameras into `scene`, and returns a group that nothing places yet.
ObjectId graft(Description model, Description& scene, const GraftOptions& options);

/// A material of `from` as `to` must have it, once its maps and parts have been copied there.
Material imported_material(const Description& from, Id<Material> id, Description& to);

}  // namespace lancer::scene
