#include "device/cuda/uploaded_scene.h"

#include <fmt/format.h>

#include "device/cuda/arrays.h"

namespace lancer::cuda {

UploadedScene::UploadedScene(const Gpu& gpu, const Globals& on_host, Copies earlier)
    : globals_(on_host) {
  Scene& scene = globals_.scene;
  std::vector maps(scene.maps.begin(), scene.maps.end());
  std::vector environments(scene.environments.begin(), scene.environments.end());
  const auto move_all = [&](auto move) {
    move_scene_arrays(globals_, move);
    move_images(maps, environments, move);
  };

  size_t missing = 0;
  move_all([&](const void* address, size_t bytes) {
    const auto [copy, is_new] =
        copies_.emplace(std::pair(address, bytes), earlier[{address, bytes}]);
    if (is_new && !copy->second) missing += bytes;
    return address;
  });
  earlier.clear();
  require_room(gpu, missing, gpu.free_bytes());
  move_all([&](const void* address, size_t bytes) -> const void* {
    Gpu::Buffer& copy = copies_.at({address, bytes});
    if (!copy) copy = gpu.copy_of(address, bytes);
    return copy.get();
  });

  maps_ = gpu.copy_of(maps.data(), scene.maps.size_bytes());
  environments_ = gpu.copy_of(environments.data(), scene.environments.size_bytes());
  scene.maps = {static_cast<const TextureMap*>(maps_.get()), maps.size()};
  scene.environments = {static_cast<const Environment*>(environments_.get()), environments.size()};
  globals_.caustics = {};
  globals_.guide = {};
}

void require_room(const Gpu& gpu, size_t bytes, size_t available) {
  if (bytes > available)
    throw GpuError(fmt::format(
        "the scene is too large for the {}: it needs {}, and {} is free. The CPU can render it",
        gpu.info().name, bytes_in_words(bytes), bytes_in_words(available)));
}

}  // namespace lancer::cuda
