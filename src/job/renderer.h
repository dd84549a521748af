#pragma once

#include "job/rendering.h"
#include "job/staging.h"
#include "render/scheduler.h"

namespace lancer::job {

class Checkpointer;

/// A scene that is ready to be rendered with some options: sampled, and then post-processed. Work
/// is shared among the threads of the caller's TBB arena, and their number changes no bit of it.
class Renderer {
 public:
  /// Compiles what `kept` lacks. `earlier` is of another frame or version of the scene, and lends
  /// the BVHs of meshes and the tables of environments. A large description that is moved in is
  /// freed before the BVHs are built.
  Renderer(scene::Description description, const Options& options, StagedScene kept = {},
           const render::CompiledScene& earlier = {});

  Rendering render(const render::Progress& progress = {},
                   const render::PassCallback& on_pass = {}) const;

  /// With checkpoints, or as one of several ranks. Only the root gets the picture.
  Rendering render(Checkpointer& checkpointer, const render::Progress& progress,
                   const render::PassCallback& on_pass = {}) const;

  const render::Setup& setup() const { return setup_; }
  const StagedScene& staged() const { return staged_; }
  bool denoises() const { return setup_.mode == scene::Mode::path && options_.denoises(); }

 private:
  Rendering classic_picture(Checkpointer& checkpointer, render::Control control) const;
  Rendering path_picture(Checkpointer& checkpointer, render::Control control) const;
  void post_process(Rendering& rendering) const;

  Options options_;
  StagedScene staged_;
  render::Setup setup_;
};

}  // namespace lancer::job
