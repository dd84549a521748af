#pragma once

#include "scene/description.h"
#include "studio/framing.h"

namespace lancer::studio {

/// Points that stand for the convex hull of all that a scene's rigs move, over their whole
/// animation. They are the outermost vertices, in many directions, at evenly spaced frames.
std::vector<Vec3> motion_hull(const scene::Description& at_rest);

/// A subject that also holds those points.
Subject including(const Subject& subject, const std::vector<Vec3>& points);

}  // namespace lancer::studio
