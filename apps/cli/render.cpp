#include <fmt/format.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "delivery.h"
#include "fingerprint.h"
#include "frames.h"
#include "launch.h"
#include "machine.h"
#include "render/blank.h"
#include "render/rebuilder.h"
#include "scene/animation.h"
#include "stats.h"
#include "streams.h"

namespace lancer::cli {
namespace {

namespace fs = std::filesystem;

/// A named checkpoint that could not be written gets one more try.
void require_saved(render::Keeper& keeper) {
  const std::optional<fs::path> saved = keeper.save_now();
  if (keeper.is_kept()) return;
  throw Error(fmt::format(
      "the picture is done, but {} could not be brought up to date{}", keeper.path().string(),
      saved && saved != keeper.path() ? ". The samples are in " + saved->string() : ""));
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
    fingerprint_ = scene_fingerprint(files_, command_.load);
    seconds_.load = stopwatch_.lap();
    // A turntable is a loop, which a model's own animation would break.
    if (command_.options.turntable && command_.load.animation.empty()) description->rigs.clear();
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
    const auto warn_once = [&](std::string_view text) {
      if (team_.is_leader()) warn(text);
    };
    if (command_.frames && !options.turntable && last_key_time(description) == 0)
      warn_once(
          "the scene has no KeyFrame or animation, so all frames are alike; --turntable turns it");
    if (mode_for(description, options) == scene::Mode::path) return;
    if (options.first_sample > 0)
      throw Error(
          "--first-sample needs --mode path: classic mode's samples depend on how many there are");
    if (options.seconds || options.noise || options.strategy)
      warn_once("--time, --noise and --strategy only apply to --mode path");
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

  bool is_so_for_any(bool is_so) const {
    std::array votes{is_so ? 1.0 : 0.0};
    team_.sum_for_all(votes);
    return votes[0] > 0;
  }

  int render_frames(const scene::Description& description, render::Options options,
                    const Outputs& unnumbered, FrameRange frames) {
    render::Rebuilder rebuilder;
    FrameLog log(unnumbered.image.parent_path());
    // A frame with a named checkpoint goes on from that, and may be given more samples.
    const bool skips = team_.is_leader() && command_.resume && unnumbered.checkpoint.empty();
    for (int frame = frames.first; frame <= frames.last; ++frame) {
      const Outputs outputs{numbered(unnumbered.image, frame),
                            numbered(unnumbered.checkpoint, frame)};
      options.frame = frame;
      const render::Fingerprint fingerprint = picture_fingerprint(fingerprint_, options);
      if (is_so_for_any(skips && log.has(outputs.image, fingerprint))) continue;
      if (is_so_for_any(was_interrupted())) return exit_interrupted;
      check_outputs(outputs);
      if (skips && !command_.quiet && fs::exists(outputs.image))
        tell(outputs.image.string() + " is not a finished frame of this scene with these settings");
      const int code = render_picture(*rebuilder.renderer_for(description, options), options,
                                      outputs, [&] { log.add(outputs.image, fingerprint); });
      if (code != exit_done) return code;
      seconds_.load = 0;
    }
    return exit_done;
  }

  render::Rendering render_with_progress(const render::Renderer& renderer,
                                         render::Keeper& keeper) const {
    ProgressBar bar(!command_.quiet && team_.is_leader());
    return keeper.guard([&] {
      return renderer.render(keeper, [&](double fraction_done) {
        bar.update(fraction_done);
        return !was_interrupted();
      });
    });
  }

  int render_picture(const render::Renderer& renderer, const render::Options& options,
                     const Outputs& outputs, const std::function<void()>& on_written = {}) {
    const render::Setup& setup = renderer.setup();
    const InterruptsDeferred deferred;
    KeepingPlan plan =
        plan_keeping(command_, outputs,
                     first_header(setup, samples_fingerprint(fingerprint_, options, setup)), team_);
    render::Keeper keeper(team_, std::move(plan.keeping));
    seconds_.build = stopwatch_.lap();

    const render::Rendering rendering = render_with_progress(renderer, keeper);
    seconds_.render = stopwatch_.lap();
    seconds_.checkpoints = keeper.seconds_spent();
    if (team_.is_leader() && !rendering.is_complete)
      deliver_interrupted(rendering, setup, outputs, keeper, files_);
    // Only the leader knows of an interrupt while denoising, and the others must not end before it.
    if (is_so_for_any(!rendering.is_complete)) return exit_interrupted;
    if (!team_.is_leader()) return exit_done;

    deliver_finished(rendering, setup, outputs, keeper, files_);
    if (on_written) on_written();
    seconds_.write = stopwatch_.lap();
    if (const auto cause = explain_blank(renderer, rendering.image)) warn(*cause);
    if (!command_.quiet) print_result(fmt::format("Wrote {}\n", printable(outputs.image.string())));
    if (command_.stats) print_result(stats_text(seconds_, rendering));
    if (!outputs.checkpoint.empty() && !keeper.is_kept()) require_saved(keeper);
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
