#pragma once

#include "compile/geometry/items.h"

namespace lancer::compile {

/// Tells closed meshes that are apart from those that meet, where their bounds cannot: a lid above
/// its dish, a glass beside a bottle.
class MeshContact {
 public:
  explicit MeshContact(const scene::Description& scene) : scene_(scene) {}

  /// False only if both are meshes that surely neither come within `margin` nor hold one another.
  bool may_touch(const Item& a, const Item& b, double margin);

 private:
  const scene::Description& scene_;
  int64_t triangles_left_ = 2'000'000;  ///< Past that, looking would delay the picture.
};

}  // namespace lancer::compile
