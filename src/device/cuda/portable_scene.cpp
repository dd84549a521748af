#include "device/cuda/portable_scene.h"

#include "base/memory.h"
#include "device/cpu/accelerator.h"
#include "device/cuda/kernels/pyramid.h"
#include "device/cuda/precision.h"
#include "image/mip_map.h"

namespace lancer::cuda {

PortableScene::PortableScene(std::shared_ptr<const cpu::Accelerator> accelerator,
                             std::shared_ptr<const compile::Appearance> appearance,
                             const PortableScene* earlier)
    : accelerator_(std::move(accelerator)),
      appearance_(std::move(appearance)),
      packed_(earlier != nullptr && earlier->accelerator_ == accelerator_
                  ? earlier->packed_
                  : std::make_shared<PackedAccelerator>(*accelerator_)),
      maps_(appearance_->scene().maps.begin(), appearance_->scene().maps.end()) {
  for (TextureMap& map : maps_) {
    if (map.mip_map == nullptr) continue;
    const std::pair key(map.mip_map, map.max_level);
    std::shared_ptr<const Pyramid>& pyramid = pyramids_[key];
    if (!pyramid && earlier != nullptr && earlier->pyramids_.contains(key))
      pyramid = earlier->pyramids_.at(key);
    if (!pyramid) {
      require_memory(static_cast<double>(pyramid_bytes(map)), "the textures for the GPU");
      auto texels = std::make_shared<Pyramid>(pyramid_bytes(map));
      static_cast<const MipMap*>(map.mip_map)->copy_levels(map.max_level, texels->data());
      pyramid = std::move(texels);
    }
    map.bytes = nullptr;
    map.floats = nullptr;
    map.mip_map = pyramid->data();
  }
}

Globals PortableScene::globals(const Scene& scene, const PathSettings& settings) const {
  const Bounds& bounds = accelerator_->geometry().bounds;
  Globals all{.scene = scene,
              .bvhs = packed_->view(),
              .settings = settings,
              .precision = precision_for(scene, bounds)};
  all.scene.maps = maps_;
  all.scene.geometry.max_float_offset = max_float_offset(scene, bounds);
  return all;
}

size_t pyramid_bytes(const Scene& scene) {
  std::map<const void*, size_t> sizes;
  for (const TextureMap& map : scene.maps) {
    if (map.mip_map != nullptr) sizes[map.mip_map] = pyramid_bytes(map);
  }
  size_t sum = 0;
  for (const auto& [mip_map, bytes] : sizes) sum += bytes;
  return sum;
}

}  // namespace lancer::cuda
