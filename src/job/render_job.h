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
  std::function<scene::Description(const std::filesystem::path&, const LoadOptions&)> load;
  Console console;
  // These two are called on the root, in this order.
  std::function<void(const std::filesystem::path& output)> on_written;
  std::function<void(const Rendering&, const Timings&)> on_rendered;
};

/// For the pictures that go into a movie or a sheet, and are not outputs themselves.
inline Host for_pieces(Host host) {
  host.on_written = [](const std::filesystem::path& /*piece*/) {};
  return host;
}

/// Renders the picture or the frames that `spec` asks for to their files, with checkpoints. Returns
/// false if it is interrupted. Throws `Error`, which says where the work is.
bool run_render_job(const Spec& spec, const render::Communicator& communicator, const Host& host);

}  // namespace lancer::job
