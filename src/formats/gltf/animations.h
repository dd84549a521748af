#pragma once

#include "formats/gltf/buffers.h"
#include "scene/rig.h"

namespace lancer::gltf {

/// The channels of the animation that is `chosen`. Without one: of the first, and of each later one
/// that moves only what those before it leave alone. Their nodes are the file's.
std::vector<scene::Channel> read_channels(const File& file, Buffers& buffers,
                                          std::optional<size_t> chosen);

/// The joints of a skin. Their nodes are the file's.
std::vector<scene::Joint> read_skin(const File& file, Buffers& buffers, Json skin);

/// From sixteen numbers, column by column.
inline Affine affine_of(const std::array<double, 16>& m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

}  // namespace lancer::gltf
