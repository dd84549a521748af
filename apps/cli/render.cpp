#include <fmt/format.h>

#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"
#include "fingerprint.h"
#include "interrupt.h"
#include "keeping.h"
#include "launch.h"
#include "machine.h"
#include "render/blank.h"
#include "render/rebuilder.h"
#include "scene/animation.h"
#include "stats.h"

namespace lancer::cli {
namespace {

namespace fs = std::filesystem;

/// "a.png" becomes "a-0007.png", and "a##.png" becomes "a07.png".
fs::path numbered(const fs::path& path, int frame) {
  if (path.empty()) return path;
  std::string stem = path.stem().string();
  if (stem.find('#') == std::string::npos) stem += "-####";
  const size_t first = stem.find('#');
  const size_t width = std::min(stem.find_first_not_of('#', first), stem.size()) - first;
  return path.parent_path() / (stem.replace(first, width, fmt::format("{:0{}}", frame, width)) +
                               path.extension().string());
}

class RenderJob {
 public:
  RenderJob(const RenderCommand& command, const render::Team& team)
      : command_(command),
        team_(team),
        alpha_(command.options.transparent ? Alpha::kept : Alpha::unused) {}

  int run() {
    [[maybe_unused]] const auto warming = warm_up_encoders();
    Diagnostics of_the_leader_too;
    std::optional description = team_.is_leader()
                                    ? load_and_report(command_.scene, command_.load).description
                                    : load_scene(command_.scene, of_the_leader_too, command_.load);
    files_ = description->files;
    fingerprint_ = files_fingerprint(files_);
    seconds_.load = stopwatch_.lap();
    check_options(*description);
    const Outputs outputs{command_.output.empty()
                              ? command_.scene.filename().replace_extension(".png")
                              : command_.output,
                          command_.checkpoint};
    render::Options options = command_.options;
    if (command_.frames) return render_frames(*description, options, outputs, *command_.frames);

    check_outputs(outputs);
    if (options.seconds) options.seconds = std::max(*options.seconds - seconds_.load, 1e-3);
    auto setup = std::make_unique<const render::Setup>(*description, options);
    description.reset();
    return render_picture(render::Renderer(std::move(setup)), options, outputs);
  }

 private:
  void check_options(const scene::Description& description) const {
    const render::Options& options = command_.options;
    const auto warn = [&](std::string_view text) {
      if (team_.is_leader()) fmt::print(stderr, "lancer: warning: {}\n", text);
    };
    if (command_.frames && !options.turntable && last_key_time(description) == 0)
      warn("the scene has no KeyFrame, so all frames are alike; --turntable turns it");
    if (mode_for(description, options) == scene::Mode::path) return;
    if (options.first_sample > 0)
      throw Error(
          "--first-sample needs --mode path: classic mode's samples depend on how many there are");
    if (options.seconds || options.noise || options.strategy)
      warn("--time, --noise and --strategy only apply to --mode path");
  }

  void check_outputs(const Outputs& outputs) const {
    if (!team_.is_leader()) return;
    if (command_.output.empty()) require_no_link(outputs.image);
    require_writable_image(outputs.image, files_, alpha_);
    if (outputs.checkpoint.empty()) return;
    require_writable(outputs.checkpoint, files_);
    if (fs::weakly_canonical(fs::absolute(outputs.checkpoint)) ==
        fs::weakly_canonical(fs::absolute(outputs.image)))
      throw Error("the checkpoint and the image need two different names");
  }

  int render_frames(const scene::Description& description, render::Options options,
                    const Outputs& unnumbered, FrameRange frames) {
    render::Rebuilder rebuilder;
    for (int frame = frames.first; frame <= frames.last; ++frame) {
      const Outputs outputs{numbered(unnumbered.image, frame),
                            numbered(unnumbered.checkpoint, frame)};
      std::array is_done{team_.is_leader() && command_.resume && outputs.checkpoint.empty() &&
                                 fs::exists(outputs.image) && !has_unnamed_checkpoint(outputs.image)
                             ? 1.0
                             : 0.0};
      team_.sum_for_all(is_done);
      if (is_done[0] > 0) continue;
      check_outputs(outputs);
      options.frame = frame;
      const int code =
          render_picture(*rebuilder.renderer_for(description, options), options, outputs);
      if (code != exit_done) return code;
      seconds_.load = 0;
    }
    return exit_done;
  }

  int render_picture(const render::Renderer& renderer, const render::Options& options,
                     const Outputs& outputs) {
    const render::Setup& setup = renderer.setup();
    render::Keeping keeping = plan_keeping(
        command_, outputs,
        first_header(setup, with_settings(fingerprint_, command_.load, options, setup)), team_);
    const fs::path checkpoint = keeping.path;
    render::Keeper keeper(team_, std::move(keeping));
    seconds_.build = stopwatch_.lap();

    const InterruptsDeferred deferred;
    const render::Rendering rendering = [&] {
      ProgressBar bar(!command_.quiet && team_.is_leader());
      return renderer.render(keeper, [&](double fraction_done) {
        bar.update(fraction_done);
        return !was_interrupted();
      });
    }();
    seconds_.render = stopwatch_.lap();
    seconds_.checkpoints = keeper.seconds_spent();
    if (!team_.is_leader()) return rendering.is_complete ? exit_done : exit_interrupted;

    write_image(outputs.image, rendering.image, setup.view_transform, rendering.layers, alpha_);
    seconds_.write = stopwatch_.lap();
    if (!rendering.is_complete) {
      fmt::print(stderr, "Interrupted. {} has the picture so far{}\n",
                 printable(outputs.image.string()),
                 keeper.is_kept()
                     ? fmt::format(", and --resume goes on from {}", printable(checkpoint.string()))
                     : "");
      return exit_interrupted;
    }
    if (const auto cause = explain_blank(renderer, rendering.image))
      fmt::print(stderr, "lancer: warning: {}\n", *cause);
    if (outputs.checkpoint.empty()) fs::remove(checkpoint);
    if (!command_.quiet) fmt::print("Wrote {}\n", printable(outputs.image.string()));
    if (command_.stats) print_stats(seconds_, rendering);
    if (!outputs.checkpoint.empty() && !keeper.is_kept())
      throw Error(fmt::format("the picture is done, but {} could not be brought up to date",
                              checkpoint.string()));
    return exit_done;
  }

  const RenderCommand& command_;
  const render::Team& team_;
  Alpha alpha_;
  Stopwatch stopwatch_;
  Timings seconds_;
  std::vector<fs::path> files_;
  render::Fingerprint fingerprint_;
};

}  // namespace

int run(const RenderCommand& command) {
  Machine machine = command.machine;
  claim_cores(machine);
  const std::unique_ptr<render::Team> team = join_team();
  return run_on(machine, [&] { return RenderJob(command, *team).run(); });
}

}  // namespace lancer::cli
