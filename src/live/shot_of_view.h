#pragma once

#include "scene/description.h"

namespace lancer::live {

/// A model's shot, changed to show what `view` does. The lights were arranged around `own_view`,
/// and stay where they are.
scene::Shot shot_of_view(scene::Description model, const scene::View& view,
                         const scene::View& own_view);

}  // namespace lancer::live
