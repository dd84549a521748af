#pragma once

#include "render/renderer.h"

namespace lancer::render {

/// Makes renderers for a scene while it is edited, and compiles again only what an edit touches.
/// `Options::view` must stay the same; the camera moves with `Options::roaming_view`.
class Rebuilder {
 public:
  std::shared_ptr<const Renderer> renderer_for(const scene::Description& description,
                                               const Options& options);

 private:
  Compiled still_good(const scene::Description& description, const Options& options) const;

  std::shared_ptr<const Renderer> last_;
  scene::Description last_description_;
  Options last_options_;
};

}  // namespace lancer::render
