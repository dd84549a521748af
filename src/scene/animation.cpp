#include "scene/animation.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "scene/rig.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

/// Linear among the keys for which `value_of` gives something, from zero at time 0.
template <class ValueOf>
Vec3 interpolate(std::vector<KeyFrame> keys, double time, ValueOf value_of) {
  std::ranges::stable_sort(keys, {}, &KeyFrame::time);
  double earlier_time = 0;
  Vec3 earlier;
  for (const KeyFrame& key : keys) {
    const std::optional<Vec3> value = value_of(key);
    if (!value) continue;
    if (key.time > time)
      return earlier + (time - earlier_time) / (key.time - earlier_time) * (*value - earlier);
    earlier_time = key.time;
    earlier = *value;
  }
  return earlier;
}

/// A turn is its axis times its angle, so keys about one axis blend their angles, past a whole turn
/// too.
Affine motion(const std::vector<KeyFrame>& keys, double time) {
  const Vec3 offset = interpolate(keys, time, std::mem_fn(&KeyFrame::offset));
  const Vec3 turn = interpolate(keys, time, [](const KeyFrame& key) {
    return key.axis ? std::optional(key.angle * normalize_or(*key.axis, {})) : std::nullopt;
  });
  const Vec3 pivot = keys.front().pivot;
  return translation(offset + pivot) * (turn == Vec3{} ? Affine{} : rotation(turn, length(turn))) *
         translation(-pivot);
}

}  // namespace

Description posed(Description scene, std::optional<double> frame) {
  if (!frame) return scene;
  for (const PlacedRig& rig : scene.rigs) pose(rig, *frame / frames_per_second, scene);
  for (uint32_t i = 0; i < scene.objects.size(); ++i) {
    if (std::as_const(scene).objects[{i}].keys.empty()) continue;
    Object& object = scene.objects[{i}];
    object.parent_from_object = object.parent_from_object * motion(object.keys, *frame);
  }
  return scene;
}

double last_key_time(const Description& scene) {
  double last = 0;
  for (const Object& object : scene.objects) {
    for (const KeyFrame& key : object.keys) last = std::max(last, key.time);
  }
  for (const PlacedRig& placed : scene.rigs) {
    // A key that falls on a frame is a float, and may be a little past it.
    last = std::max(last, std::ceil(placed.rig->last_seconds() * frames_per_second - 1e-3));
  }
  return last;
}

bool moves_shapes(const Description& scene) {
  bool found = false;
  const auto look_for_shape = [&](const Placed& /*placed*/, const Object& object) {
    found = found || object.is_shape();
    return !found;
  };
  for (const auto& [rig, first_object, first_mesh] : scene.rigs) {
    found = found || !rig->deformations.empty();
    for (const Channel& channel : rig->channels) {
      for (const ObjectId child : rig->nodes[channel.node].children)
        traverse(scene, Placed{{first_object + child.index}}, look_for_shape);
      // What is hidden at rest is not among the children that are found.
      found = found || channel.property == Channel::Property::scale;
    }
  }
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& object) {
    if (!object.keys.empty()) traverse(scene, placed, look_for_shape);
    return object.keys.empty() && !found;
  });
  return found;
}

}  // namespace lancer::scene
