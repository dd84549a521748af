#include "job/render_job.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "device/cuda/device.h"
#include "formats/load.h"
#include "image/movie.h"
#include "job/design_motion.h"
#include "job/frames.h"
#include "job/output.h"
#include "job/pieces.h"
#include "job/scene_cache.h"
#include "job/settings.h"
#include "job/shutter.h"
#include "post/empty_image.h"
#include "scene/rig.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

/// A named checkpoint that could not be written gets one more try.
void require_saved(Checkpointer& checkpointer) {
  const std::optional<fs::path> saved = checkpointer.save_now();
  if (checkpointer.is_up_to_date()) return;
  throw Error(fmt::format(
      "the picture is done, but {} could not be brought up to date{}", checkpointer.path().string(),
      saved && saved != checkpointer.path() ? ". The samples are in " + saved->string() : ""));
}

class RenderJob {
 public:
  RenderJob(const Spec& spec, const render::Communicator& communicator, Host host)
      : spec_(spec), communicator_(communicator), host_(std::move(host)) {}

  bool run() {
    [[maybe_unused]] const auto warming = warm_up_encoders();
    scene::Description description = host_.load(spec_.scene, spec_.load);
    files_ = description.files;
    fingerprint_ = scene_fingerprint(description, spec_.options);
    seconds_.load = stopwatch_.lap();
    // A turntable is a loop, which a model's own animation would break.
    if (spec_.options.turntable && spec_.load.animation.empty()) description.rigs.clear();
    const std::optional<int>& cycle = spec_.options.cycle;
    if (spec_.frames && description.reads_time && (cycle || !spec_.options.turntable))
      cycle_ = cycle.value_or(spec_.frames->last + 1);
    check_options(description);
    const Outputs outputs{
        spec_.output.empty() ? spec_.scene.filename().replace_extension(".png") : spec_.output,
        spec_.checkpoint};
    if (makes_movie(outputs.image) && spec_.frames)
      return render_movie(description, outputs, *spec_.frames);
    if (spec_.frames) return render_frames(description, outputs, *spec_.frames);

    check_outputs(outputs);
    Options options = spec_.options;
    if (options.seconds) options.seconds = std::max(*options.seconds - seconds_.load, 1e-3);
    return render_picture(Renderer(std::move(description), options), spec_, outputs);
  }

 private:
  void check_options(const scene::Description& description) const {
    const Options& options = spec_.options;
    const auto warn_once = [&](std::string_view text) {
      if (communicator_.is_root()) host_.console.warn(text);
    };
    if (spec_.frames && !cycle_ && !has_movement(description, options))
      warn_once(
          "the scene has no KeyFrame or animation, so all frames are alike; --turntable turns it");
    if (options.shutter.value_or(description.defaults.shutter.value_or(0)) > 0 &&
        !has_movement(description, options))
      warn_once("the scene has no KeyFrame or animation, so the shutter blurs nothing");
    if (mode_for(description, options) == scene::Mode::path) {
      // Before the scene is built, which may take a while.
      if (options.gpu) options.gpu->open();
      return;
    }
    if (options.gpu)
      warn_once("classic mode runs on the CPU; --device only applies to --mode path");
    if (options.first_sample > 0)
      throw Error(
          "--first-sample needs --mode path: classic mode's samples depend on how many there are");
    if (options.seconds || options.noise || options.strategy)
      warn_once("--time, --noise and --strategy only apply to --mode path");
    if (options.plain || options.no_roulette)
      warn_once("--plain and --no-roulette only apply to --mode path");
  }

  void check_outputs(const Outputs& outputs) const {
    if (!communicator_.is_root()) return;
    if (spec_.output.empty()) require_no_link(outputs.image);
    require_writable_image(outputs.image, files_, spec_.options.alpha());
    if (outputs.checkpoint.empty()) return;
    require_writable(outputs.checkpoint, files_);
    if (fs::weakly_canonical(fs::absolute(outputs.checkpoint)) ==
        fs::weakly_canonical(fs::absolute(outputs.image)))
      throw Error("the checkpoint and the image need two different names");
  }

  /// A # in its name asks for numbered images.
  bool makes_movie(const fs::path& output) const {
    const bool has_frames = spec_.frames && spec_.frames->last > spec_.frames->first;
    if (!has_frames && lower_case(output.extension().string()) == ".mp4")
      throw Error(fmt::format("{} is a movie, and needs --frames or --turntable", output.string()));
    return has_frames && is_movie_file(output) &&
           output.stem().string().find('#') == std::string::npos;
  }

  bool render_movie(const scene::Description& description, const Outputs& outputs,
                    FrameRange frames) {
    const fs::path& movie = outputs.image;
    if (communicator_.is_root()) require_writable_movie(movie, files_, spec_.options.alpha());
    const fs::path folder = make_pieces_folder(movie);
    const Host host = std::exchange(host_, for_pieces(host_));
    if (!render_frames(description, {folder / "####.png", outputs.checkpoint}, frames)) {
      if (communicator_.is_root())
        host.console.tell(fmt::format("The frames so far are in {}, and --resume goes on from them",
                                      folder.string()));
      return false;
    }
    if (!communicator_.is_root()) return true;
    std::vector<fs::path> images;
    for (int frame = frames.first; frame <= frames.last; ++frame)
      images.push_back(numbered(folder / "####.png", frame));
    try {
      write_movie(movie, images, spec_.frame_rate.value_or(scene::frames_per_second));
    } catch (const Error& failure) {
      throw Error(fmt::format("{}. Its frames are in {}", failure.what(), folder.string()));
    }
    remove_pieces(folder, images);
    host.on_written(movie);
    return true;
  }

  /// Its warnings have been shown once, and are only shown again with an error.
  scene::Description design_at(double time) const {
    LoadOptions options = spec_.load;
    options.time = time;
    Diagnostics diagnostics;
    try {
      return load_scene(spec_.scene, diagnostics, options);
    } catch (const Error& failure) {
      const std::string faults = to_string(diagnostics);
      throw Error(
          fmt::format("at $t = {:.6g}: {}", time,
                      faults.empty() ? failure.what() : faults.substr(0, faults.find('\n'))));
    }
  }

  bool render_frames(const scene::Description& description, const Outputs& unnumbered,
                     FrameRange frames) {
    Spec spec = spec_;
    if (cycle_) spec.options.cycle = cycle_;
    SceneCache cache;
    std::optional<DesignMotion> motion;
    const auto renderer_at = [&](int frame) -> std::shared_ptr<const Renderer> {
      if (!cycle_) return cache.renderer_for(description, spec.options);
      if (!motion)
        motion.emplace([&](double time) { return design_at(time); }, *cycle_, spec.options);
      return std::make_shared<Renderer>(motion->at(frame), spec.options, motion->framing());
    };
    FrameLog log(unnumbered.image.parent_path());
    // A frame with a named checkpoint goes on from that, and may be given more samples.
    const bool skips = communicator_.is_root() && spec_.resume && unnumbered.checkpoint.empty();
    for (int frame = frames.first; frame <= frames.last; ++frame) {
      const Outputs outputs{numbered(unnumbered.image, frame),
                            numbered(unnumbered.checkpoint, frame)};
      spec.options.frame = frame;
      const Fingerprint fingerprint = picture_fingerprint(fingerprint_, spec);
      if (communicator_.any(skips && log.has(outputs.image, fingerprint))) continue;
      if (communicator_.any(was_interrupted())) return false;
      check_outputs(outputs);
      if (skips && !spec_.quiet && fs::exists(outputs.image))
        host_.console.tell(outputs.image.string() +
                           " is not a finished frame of this scene with these settings");
      if (!render_picture(*renderer_at(frame), spec, outputs,
                          [&] { log.add(outputs.image, fingerprint, host_.console); }))
        return false;
      seconds_.load = 0;
    }
    return true;
  }

  Rendering render_with_progress(const Renderer& renderer, Checkpointer& checkpointer) const {
    ProgressBar bar(!spec_.quiet && communicator_.is_root());
    return checkpointer.guard([&] {
      return renderer.render(checkpointer, [&](double fraction_done) {
        bar.update(fraction_done);
        return !was_interrupted();
      });
    });
  }

  bool render_picture(const Renderer& renderer, const Spec& spec, const Outputs& outputs,
                      const std::function<void()>& on_written = {}) {
    const render::Setup& setup = renderer.setup();
    const InterruptsDeferred deferred;
    CheckpointPlan plan = plan_checkpoints(
        spec_, outputs, first_header(setup, samples_fingerprint(fingerprint_, spec, setup)),
        communicator_, host_.console);
    Checkpointer checkpointer(communicator_, std::move(plan.settings));
    seconds_.build = stopwatch_.lap();

    const Rendering rendering = render_with_progress(renderer, checkpointer);
    seconds_.render = stopwatch_.lap();
    seconds_.checkpoints = checkpointer.seconds_spent();
    if (communicator_.is_root() && !rendering.is_complete)
      deliver_interrupted(rendering, outputs, checkpointer, files_, host_.console);
    // Only the root knows of an interrupt while denoising, and the others must not end before it.
    if (communicator_.any(!rendering.is_complete)) return false;
    if (!communicator_.is_root()) return true;

    deliver_finished(rendering, outputs, checkpointer, files_, host_.console);
    if (on_written) on_written();
    seconds_.write = stopwatch_.lap();
    if (const auto cause = post::diagnose_empty_image(setup, rendering.image))
      host_.console.warn(*cause);
    host_.on_written(outputs.image);
    host_.on_rendered(rendering, seconds_);
    if (!outputs.checkpoint.empty() && !checkpointer.is_up_to_date()) require_saved(checkpointer);
    return true;
  }

  const Spec& spec_;
  const render::Communicator& communicator_;
  Host host_;
  std::optional<int> cycle_;  ///< Of $t, if the frames drive it.
  Stopwatch stopwatch_;
  Timings seconds_;
  std::vector<fs::path> files_;
  Fingerprint fingerprint_;
};

}  // namespace

bool run_render_job(const Spec& spec, const render::Communicator& communicator, const Host& host) {
  return RenderJob(spec, communicator, host).run();
}

}  // namespace lancer::job
