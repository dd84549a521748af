#pragma once

#include <functional>
#include <memory>

#include "compile/appearance.h"
#include "image/image.h"
#include "render/options.h"
#include "render/ray_log.h"

namespace lancer::render {

class Accelerator;

/// Is told the share that is done, by one thread at a time, and returns whether to go on.
using Progress = std::function<bool(double fraction_done)>;

struct Rendering {
  Image image;
  uint64_t rays = 0;
  bool is_complete = false;
};

/// A scene that is ready to be rendered. It keeps no reference to the description.
/// Work is shared among the threads of the caller's TBB arena; their number changes no bit.
class Renderer {
 public:
  Renderer(const scene::Description& description, const Options& options);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  Rendering render(const Progress& progress = {}) const;

  /// Renders one pixel again, recording all of its rays. Returns its colour.
  Rgb inspect(int x, int y, RayLog& log) const;

  ImageSize size() const { return view_.camera.size; }
  uint32_t samples() const { return settings_.samples; }
  const compile::Geometry& geometry() const { return geometry_; }

 private:
  Renderer(const scene::Description& description, const Options& options,
           const scene::Stage& stage);

  compile::Geometry geometry_;
  scene::View view_;
  compile::Appearance appearance_;
  kernel::ClassicSettings settings_;
  kernel::Scene scene_;
  std::unique_ptr<Accelerator> accelerator_;
};

}  // namespace lancer::render
