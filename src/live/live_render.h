#pragma once

#include "job/scene_cache.h"
#include "live/picture.h"
#include "live/worker.h"

namespace lancer::live {

/// Answers each request with a quick draft, and then with better pictures until another comes.
///
/// Drafts have a thread of their own, so they never wait for a pass of photons or for the denoiser
/// to notice that it is no longer wanted. A draft that has begun is finished, or a steady stream of
/// requests would show nothing.
class LiveRender {
 public:
  /// Both are called on other threads. A picture may come after one of a later request.
  using Deliver = std::function<void(Picture)>;
  LiveRender(Deliver deliver, const Worker::Failure& on_failure);

  void show(Request request);

 private:
  /// A picture that has a renderer, and nothing else yet.
  Picture prepare(Request request);
  void draft(Picture& picture);
  ImageSize affordable_size(const Picture& picture);
  void refine(Picture picture, const std::stop_token& outdated) const;
  void refine_classic(Picture& picture, const render::Progress& is_wanted) const;
  void refine_path(Picture& picture, const render::Progress& is_wanted) const;

  Deliver deliver_;
  // Only the drafter's thread uses these three.
  job::SceneCache cache_;
  Picture last_draft_;
  double seconds_a_pixel_ = 0;

  Worker refiner_, drafter_;
};

}  // namespace lancer::live
