#pragma once

#include <map>
#include <memory>
#include <vector>

#include "compile/appearance.h"
#include "device/cuda/bvh_packing.h"
#include "device/cuda/kernels/job.h"

namespace lancer::cuda {

/// A compiled scene, on the host, in the form that a card takes: BVHs packed and mip-maps whole.
class PortableScene {
 public:
  /// What is slow to make is shared with `earlier`, which may be null.
  PortableScene(std::shared_ptr<const cpu::Accelerator> accelerator,
                std::shared_ptr<const compile::Appearance> appearance,
                const PortableScene* earlier);

  /// `scene` is the appearance's, with a camera.
  Globals globals(const Scene& scene, const PathSettings& settings) const;

 private:
  using Pyramid = std::vector<std::byte>;

  std::shared_ptr<const cpu::Accelerator> accelerator_;
  std::shared_ptr<const compile::Appearance> appearance_;
  std::shared_ptr<const PackedAccelerator> packed_;
  /// By their `MipMap` and their last level.
  std::map<std::pair<const void*, int>, std::shared_ptr<const Pyramid>> pyramids_;
  std::vector<TextureMap> maps_;
};

/// Of the mip-maps that a `PortableScene` would decode, without doing so.
size_t pyramid_bytes(const Scene& scene);

}  // namespace lancer::cuda
