#pragma once

#include <memory>

#include "device/ray_log.h"
#include "render/rendering.h"
#include "render/setup.h"

namespace lancer::render {

/// A scene that is ready to be rendered. Work is shared among the threads of the caller's TBB
/// arena, and their number changes no bit of the result.
class Renderer {
 public:
  Renderer(const scene::Description& description, const Options& options);
  /// Lets the caller free a large description before the hierarchies are built. Those of `similar`
  /// are shared if it has the same geometry.
  explicit Renderer(std::unique_ptr<const Setup> setup, const Renderer* similar = nullptr);

  Rendering render(const Progress& progress = {}, const Glimpse& glimpse = {}) const;

  /// With checkpoints, or as a member of a team. Only the leader gets the picture.
  Rendering render(Keeper& keeper, const Progress& progress, const Glimpse& glimpse = {}) const;

  /// How many samples `render` gives a pixel. Under a time limit nobody can tell, and this says 16.
  uint32_t samples_at(int x, int y, const Progress& progress = {}) const;

  /// Renders one pixel again, recording all of its rays, and returns its colour before denoising.
  /// In path mode it takes the first `samples`.
  Rgb inspect(int x, int y, uint32_t samples, device::RayLog& log,
              const Progress& progress = {}) const;

  const Setup& setup() const { return *setup_; }
  const cpu::Accelerator& accelerator() const { return *accelerator_; }

 private:
  std::unique_ptr<const Setup> setup_;
  std::shared_ptr<const cpu::Accelerator> accelerator_;
};

}  // namespace lancer::render
