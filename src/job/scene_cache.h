#pragma once

#include "job/renderer.h"

namespace lancer::job {

/// Makes renderers for a scene while it is edited, and compiles again only what an edit touches.
/// `Options::view` must stay the same; the camera moves with `Options::roaming_view`.
class SceneCache {
 public:
  std::shared_ptr<const Renderer> renderer_for(const scene::Description& description,
                                               const Options& asked);

 private:
  StagedScene still_good(const scene::Description& description, const Options& options) const;

  std::shared_ptr<const Renderer> last_;
  scene::Description last_description_;
  Options last_options_;
};

}  // namespace lancer::job
