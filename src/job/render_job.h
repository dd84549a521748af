#pragma once

#include "job/console.h"
#include "job/options/spec.h"
#include "job/rendering.h"
#include "render/communicator.h"

namespace lancer::job {

/// In seconds.
struct Timings {
  double load = 0, build = 0, render = 0, write = 0;
  double checkpoints = 0;  ///< A part of `render`.
};

/// What a job leaves to the program that runs it.
struct Host {
  std::function<scene::Description()> load;
  Console console;
  /// Is called on the root for each finished picture.
  std::function<void(const std::filesystem::path& image, const Rendering&, const Timings&)>
      on_written;
};

/// Renders the picture or the frames that `spec` asks for to their files, with checkpoints. Returns
/// false if it is interrupted. Throws `Error`, which says where the work is.
bool run_render_job(const Spec& spec, const render::Communicator& communicator, const Host& host);

}  // namespace lancer::job
