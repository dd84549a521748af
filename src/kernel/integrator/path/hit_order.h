#pragma once

#include "kernel/geometry/interaction.h"

namespace lancer::kernel {

/// Keys that sort hits by kind of shape, then by kind of material, then by material, so that paths
/// which are shaded together mostly want the same work.
template <uint32_t materials_a_class>
struct HitOrder {
  static constexpr uint32_t kinds = 3, keys_a_kind = 4 * materials_a_class;
  static constexpr uint32_t keys = kinds * keys_a_kind;

  static uint32_t key_of(const Scene& scene, const Hit& hit) {
    const Primitive& primitive = scene.geometry.primitives[hit.primitive];
    const uint32_t leaf = hit.after != none ? hit.after : hit.before;
    const uint32_t index =
        leaf == none ? primitive.front : scene.geometry.solids.leaves[leaf].front;
    const auto kind = static_cast<uint32_t>(kind_of_hit(scene, primitive, Detail::textured));
    if (index == none) return kind * keys_a_kind;
    return kind * keys_a_kind + class_of(scene.materials[index].traits) * materials_a_class +
           index % materials_a_class;
  }

 private:
  static uint32_t class_of(uint32_t traits) {
    constexpr uint32_t rare = Trait::conductor | Trait::clear | Trait::emissive | Trait::layered;
    const auto count = [](bool is_so) { return is_so ? 1U : 0; };
    return count((traits & Trait::lambertian) == 0) + count((traits & rare) != 0) +
           count((traits & Trait::clear) != 0);
  }
};

}  // namespace lancer::kernel
