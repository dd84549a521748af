#include "render/rebuilder.h"

#include "scene/animation.h"

namespace lancer::render {

std::shared_ptr<const Renderer> Rebuilder::renderer_for(const scene::Description& description,
                                                        const Options& options) {
  last_ = std::make_shared<Renderer>(
      std::make_unique<Setup>(description, options, still_good(description, options)), last_.get());
  last_description_ = description;
  last_options_ = options;
  return last_;
}

Compiled Rebuilder::still_good(const scene::Description& description,
                               const Options& options) const {
  if (!last_ || options.section != last_options_.section ||
      options.turntable != last_options_.turntable ||
      !description.has_same_shapes(last_description_) ||
      !compile::materials_sort_alike(last_description_, description)) {
    return {};
  }
  const Setup& last = last_->setup();
  const bool is_same_frame = options.frame == last_options_.frame;
  if (!is_same_frame && moves_shapes(description))
    return {.framed_view = last.compiled.framed_view, .motion_hull = last.compiled.motion_hull};
  const scene::View view = options.roaming_view.value_or(last.compiled.own_view);
  if (!last.geometry().can_be_seen_from(scene::viewpoint_bounds(view, {}))) return {};
  if (!is_same_frame || mode_for(description, options) != last.mode ||
      !description.has_same_looks(last_description_))
    return last.compiled.without_appearance();
  return last.compiled;
}

}  // namespace lancer::render
