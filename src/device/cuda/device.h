#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "compile/appearance.h"
#include "kernel/integrator/path/settings.h"

namespace lancer::cpu {
class Accelerator;
}

namespace lancer::cuda {

class Gpu;
class PortableScene;
class UploadedScene;

/// The GPU that was asked for. It is opened when it is first needed, and keeps the last scene that
/// it was given, so that an edit or another frame only sends what has changed.
class Device {
 public:
  /// With no number, the processes of one machine take its cards in turn.
  explicit Device(std::optional<int> number = std::nullopt, int rank_on_machine = 0)
      : number_(number), rank_(rank_on_machine) {}

  std::optional<int> number() const { return number_; }

  /// Is told, on the thread that began a render, if that has to go on without the GPU.
  std::function<void(const std::string& message)> on_fault;

  // These throw `GpuError`. Any thread may call them.

  const Gpu& open();

  /// `scene` is the appearance's, with a camera. The result must not outlive this.
  std::shared_ptr<const UploadedScene> upload(
      const std::shared_ptr<const cpu::Accelerator>& accelerator,
      const std::shared_ptr<const compile::Appearance>& appearance, const kernel::Scene& scene,
      const kernel::PathSettings& settings);

 private:
  std::optional<int> number_;
  int rank_;
  std::recursive_mutex mutex_;
  std::shared_ptr<const Gpu> gpu_;
  std::shared_ptr<const PortableScene> last_on_host_;
  std::shared_ptr<const UploadedScene> last_;
};

}  // namespace lancer::cuda
