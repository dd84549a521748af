#include "job/scene_cache.h"

#include "job/settings.h"
#include "job/shutter.h"
#include "scene/animation.h"

namespace lancer::job {
namespace {

bool has_floor_if_lit(const scene::Description& description) {
  return description.lights_join_studio || description.shot.lighting;
}

}  // namespace

std::shared_ptr<const Renderer> SceneCache::renderer_for(const scene::Description& description,
                                                         const Options& asked) {
  const Options options = with_settled_shutter(description, asked);
  last_ = std::make_shared<Renderer>(description, options, still_good(description, options),
                                     last_ ? last_->setup().compiled : render::CompiledScene{});
  last_description_ = description;
  last_options_ = options;
  return last_;
}

StagedScene SceneCache::still_good(const scene::Description& description,
                                   const Options& options) const {
  if (!last_ || options.section != last_options_.section ||
      options.turntable != last_options_.turntable ||
      description.shot.framing != last_description_.shot.framing ||
      has_floor_if_lit(description) != has_floor_if_lit(last_description_) ||
      !description.has_same_shapes(last_description_) ||
      !compile::materials_sort_alike(last_description_, description)) {
    return {};
  }
  const StagedScene& last = last_->staged();
  const bool is_same_frame = options.frame == last_options_.frame;
  if (!is_same_frame && moves_shapes(description))
    return {.framed_view = last.framed_view, .motion_hull = last.motion_hull};
  const scene::View view = options.roaming_view.value_or(last.own_view);
  if (!suits_view(*last.compiled.geometry, view)) return {};
  if (!is_same_frame || mode_for(description, options) != last_->setup().mode ||
      !description.has_same_looks(last_description_))
    return last.without_appearance();
  return last;
}

}  // namespace lancer::job
