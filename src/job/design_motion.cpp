#include "job/design_motion.h"

#include "base/parallel.h"
#include "scene/graft.h"

namespace lancer::job {

DesignMotion::DesignMotion(Load load, int cycle, Options options)
    : load_(std::move(load)), cycle_(cycle) {
  constexpr int max_poses = 24;
  std::vector<scene::Description> poses(std::min(cycle, max_poses));
  for_each_job(poses.size(), [&](size_t i) {
    poses[i] = at(static_cast<int>(static_cast<int64_t>(i) * cycle / std::ssize(poses)));
  });
  scene::Description all = std::move(poses[0]);
  for (scene::Description& pose : std::span(poses).subspan(1))
    all.add({scene::Group{.children = {graft(std::move(pose), all, {})}}});
  options.frame = 0;
  const StagedScene staged = stage_scene({}, all, options, nullptr);
  framing_.framed_view = staged.framed_view;
  framing_.ground = staged.compiled.geometry->ground;
}

scene::Description DesignMotion::at(int frame) const {
  return load_(1.0 * (frame % cycle_) / cycle_);
}

}  // namespace lancer::job
