#pragma once

#include "formats/gltf/accessor.h"
#include "scene/description.h"

// What a node may carry beside its mesh.

namespace lancer::gltf {

scene::Camera read_camera(Json entry);

scene::Light read_light(Json entry);

/// The frames of EXT_mesh_gpu_instancing's copies within the node. One if it has none.
std::vector<Affine> read_instances(const File& file, Buffers& buffers, Json node);

}  // namespace lancer::gltf
