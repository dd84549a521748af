#include "job/shutter.h"

#include "job/settings.h"
#include "render/slice.h"
#include "scene/animation.h"

namespace lancer::job {

bool has_movement(const scene::Description& description, const Options& options) {
  return options.turntable || last_key_time(description) > 0;
}

Options with_settled_shutter(const scene::Description& description, Options options) {
  // A step of the lab is one ray a pixel, unless more is asked for.
  const double own = options.shading ? 0 : description.defaults.shutter.value_or(0);
  const double frames = options.shutter.value_or(own);
  options.shutter = frames > 0 && has_movement(description, options) ? frames : 0;
  if (options.shutter > 0) options.frame = options.frame.value_or(0);
  return options;
}

render::SliceAt slicer(scene::Description at_rest, Options options, StagedScene open,
                       const render::Settings& settings) {
  const bool shapes_move = moves_shapes(at_rest);
  return [at_rest = std::move(at_rest), options = std::move(options), open = std::move(open),
          settings, shapes_move](double frame) {
    Options then = options;
    then.frame = frame;
    scene::Description description = posed(at_rest, frame);
    const StagedScene staged = stage_slice(open, description, then, shapes_move);
    render::Settings own = settings;
    own.view = final_view(staged.own_view, at_rest.shot, then);
    return render::Slice{frame, std::move(description), {own, staged.compiled}};
  };
}

}  // namespace lancer::job
