#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/cuda/uploaded_scene.h"
#include "device/cuda/wavefront.h"
#include "render/path_tracers.h"

namespace lancer::render {

/// Traces the paths of one scene on its setup's GPU. Whatever fails throws `cuda::GpuError`.
class GpuTracer {
 public:
  /// Uploads the scene.
  explicit GpuTracer(const Setup& setup);

  /// Takes the photons and the guide of the samples that follow.
  void take_aids(const PathTracers& tracers);

  /// Traces a few hundred samples on both devices, and throws if they disagree. Where only floats
  /// were at fault, it goes on in doubles.
  void check_against(PathTracers& tracers);

  cuda::Wavefront& wavefront() { return *wavefront_; }
  /// As in "NVIDIA H100, in floats".
  std::string description() const;

  /// Room for a batch. To get it afresh each time would take as long as a fast card does to trace
  /// it.
  std::vector<cuda::PixelTask> tasks;

 private:
  bool agrees_with(PathTracers& tracers);

  const Setup& setup_;
  const cuda::Gpu& gpu_;
  std::shared_ptr<const cuda::UploadedScene> scene_;
  cuda::Globals globals_;
  std::unique_ptr<cuda::Wavefront> wavefront_;
};

}  // namespace lancer::render
