#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "render/classic_stages.h"

namespace lancer::render {

struct Pixel {
  int x = 0, y = 0;
};

/// One thread's share of a classic render.
class ClassicWorker {
 public:
  ClassicWorker(const Accelerator& accelerator, const kernel::Scene& scene,
                const kernel::ClassicSettings& settings);

  /// Sets `means` to the colours of `pixels`, of which there is at most a batch. After each batch
  /// it calls `go_on` with the number of samples in it, and stops if that returns false.
  void render(std::span<const Pixel> pixels, std::span<Rgb> means,
              const std::function<bool(int)>& go_on, RayLog* log = nullptr);

  uint64_t rays_traced() const { return tracer_.rays_traced(); }

 private:
  const kernel::Scene& scene_;
  const kernel::ClassicSettings& settings_;
  Tracer tracer_;
  std::vector<kernel::WaitingRay> waiting_;
  std::unique_ptr<kernel::ClassicWorkspace> work_;
};

}  // namespace lancer::render
