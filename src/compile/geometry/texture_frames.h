#pragma once

#include <vector>

#include "scene/traverse.h"

namespace lancer::compile {

inline bool uses_object_space(const scene::Description& scene) {
  return std::ranges::any_of(scene.texture_maps, [](const scene::TextureMap& map) {
    return map.space == TextureSpace::object;
  });
}

/// Follows a traversal, and knows the space that textures are laid in: that of the nearest object
/// with a material. A boolean is cut from one block, so all its operands share one.
class TextureFrames {
 public:
  /// `frames` gets the maps from the world. It stays empty if no texture needs them.
  TextureFrames(const scene::Description& scene, std::vector<Affine>& frames)
      : is_needed_(uses_object_space(scene)), frames_(frames) {
    if (is_needed_) frames_.emplace_back();
  }

  /// The index of an object's frame.
  uint32_t of(const scene::Placed& placed, const scene::Object& object) {
    if (!is_needed_) return 0;
    const Level outer = levels_.back();
    const bool is_owner = object.finish.front || (is_boolean(object) && outer.frame == 0);
    if (outer.is_in_boolean || !is_owner) return outer.frame;
    frames_.push_back(inverse(placed.world_from_object));
    return static_cast<uint32_t>(frames_.size() - 1);
  }

  void enter(const scene::Object& group, uint32_t frame) {
    levels_.push_back({frame, levels_.back().is_in_boolean || is_boolean(group)});
  }
  void leave() { levels_.pop_back(); }

 private:
  struct Level {
    uint32_t frame = 0;
    bool is_in_boolean = false;
  };

  static bool is_boolean(const scene::Object& object) {
    const auto* group = std::get_if<scene::Group>(&object.content);
    return group != nullptr && group->operation != scene::Operation::collection;
  }

  bool is_needed_;
  std::vector<Affine>& frames_;
  std::vector<Level> levels_{1};
};

}  // namespace lancer::compile
