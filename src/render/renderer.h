#pragma once

#include <memory>

#include "render/ray_log.h"
#include "render/rendering.h"
#include "render/setup.h"

namespace lancer::render {

class Accelerator;

/// A scene that is ready to be rendered. Work is shared among the threads of the caller's TBB
/// arena, and their number changes no bit of the result.
class Renderer {
 public:
  Renderer(const scene::Description& description, const Options& options);
  /// Lets the caller free a large description before the hierarchies are built.
  explicit Renderer(std::unique_ptr<const Setup> setup);
  ~Renderer();

  Rendering render(const Progress& progress = {}) const;

  /// Renders one pixel again, recording all of its rays, and returns its colour before denoising.
  /// Where path mode would choose the number of samples as it goes, this takes the first 16.
  Rgb inspect(int x, int y, RayLog& log) const;

  const Setup& setup() const { return *setup_; }

 private:
  std::unique_ptr<const Setup> setup_;
  std::unique_ptr<const Accelerator> accelerator_;
};

}  // namespace lancer::render
