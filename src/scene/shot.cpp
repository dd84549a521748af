#include "scene/shot.h"

namespace lancer::scene {

bool Restyling::is_for(const std::optional<PartQuery>& query) const {
  if (!parts || !query) return !parts && !query;
  return parts->name.empty() ? query->name.empty() && parts->color == query->color
                             : parts->name == query->name;
}

Shot overridden(Shot base, const Shot& changes) {
  const auto take = [](auto& value, const auto& change) {
    if (change) value = change;
  };
  const auto append = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  if (changes.framing.orbit) base.framing.shift = changes.framing.shift;
  take(base.framing.orbit, changes.framing.orbit);
  take(base.framing.zoom, changes.framing.zoom);
  take(base.framing.is_orthographic, changes.framing.is_orthographic);
  take(base.framing.up, changes.framing.up);
  take(base.focus, changes.focus);
  take(base.blur, changes.blur);
  take(base.lighting, changes.lighting);
  take(base.light_angle, changes.light_angle);
  take(base.backdrop, changes.backdrop);
  take(base.explode, changes.explode);
  base.exposure += changes.exposure;
  append(base.hidden, changes.hidden);
  append(base.restylings, changes.restylings);
  return base;
}

}  // namespace lancer::scene
