#pragma once

#include <vector>

#include "render/setup.h"
#include "scene/traverse.h"

namespace lancer::live {

/// One appearance of an object: the way to it from the root, which comes first.
using ObjectPath = std::vector<scene::ObjectId>;

scene::Placed place(const scene::Description& scene, const ObjectPath& path);

/// The way to the appearance of `id` that is nearest to `point`. Empty if nothing places it.
ObjectPath path_to(const scene::Description& scene, scene::ObjectId id, Vec3 point);

/// Around the object and all that is in it, less what is endless and what only cuts.
Bounds bounds_of(const scene::Description& scene, const ObjectPath& path);

/// What a ray hits first; empty if nothing. `setup` was made from `scene`.
ObjectPath pick(const render::Setup& setup, const scene::Description& scene, const Ray& ray);

}  // namespace lancer::live
