#include "render/rebuilder.h"

namespace lancer::render {

std::shared_ptr<const Renderer> Rebuilder::renderer_for(const scene::Description& description,
                                                        const Options& options) {
  last_ = std::make_shared<Renderer>(
      std::make_unique<Setup>(description, options, still_good(description, options)), last_.get());
  last_description_ = description;
  last_section_ = options.section;
  return last_;
}

Compiled Rebuilder::still_good(const scene::Description& description,
                               const Options& options) const {
  if (!last_ || options.section != last_section_ ||
      !description.has_same_shapes(last_description_) ||
      !compile::materials_sort_alike(last_description_, description)) {
    return {};
  }
  const Setup& last = last_->setup();
  const scene::View view = options.roaming_view.value_or(last.compiled.own_view);
  if (!last.geometry().can_be_seen_from(scene::viewpoint_bounds(view, {}))) return {};
  if (mode_for(description, options) != last.mode || !description.has_same_looks(last_description_))
    return last.compiled.without_appearance();
  return last.compiled;
}

}  // namespace lancer::render
