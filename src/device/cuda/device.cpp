#include "device/cuda/device.h"

#include <algorithm>

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "device/cuda/portable_scene.h"
#include "device/cuda/uploaded_scene.h"

namespace lancer::cuda {

const Gpu& Device::open() {
  const std::scoped_lock lock(mutex_);
  if (gpu_) return *gpu_;
  std::vector<GpuInfo> all = list_gpus();
  if (number_ && *number_ >= std::ssize(all))
    throw GpuError(fmt::format("there is no GPU number {}; `lancer devices` lists them", *number_));
  // An old card may be there only to drive a display.
  if (!number_ && std::ranges::any_of(all, &GpuInfo::is_recent))
    std::erase_if(all, std::not_fn(&GpuInfo::is_recent));
  gpu_ = std::make_shared<Gpu>(all[number_.value_or(rank_ % all.size())]);
  return *gpu_;
}

std::shared_ptr<const UploadedScene> Device::upload(
    const std::shared_ptr<const cpu::Accelerator>& accelerator,
    const std::shared_ptr<const compile::Appearance>& appearance, const kernel::Scene& scene,
    const kernel::PathSettings& settings) {
  const std::scoped_lock lock(mutex_);
  const Gpu& gpu = open();
  require_room(gpu, pyramid_bytes(scene), gpu.info().bytes);

  // A thread that waits in there must not take on other work, which may need this lock.
  auto on_host = tbb::this_task_arena::isolate([&] {
    return std::make_shared<PortableScene>(accelerator, appearance, last_on_host_.get());
  });
  // While the last scene's arrays are held, no new one can have the address of one of them.
  UploadedScene::Copies earlier = last_ ? last_->copies() : UploadedScene::Copies{};
  last_.reset();
  last_ =
      std::make_shared<UploadedScene>(gpu, on_host->globals(scene, settings), std::move(earlier));
  last_on_host_ = std::move(on_host);
  return last_;
}

}  // namespace lancer::cuda
