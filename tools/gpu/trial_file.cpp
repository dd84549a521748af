#include "trial_file.h"

#include <cstring>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "base/error.h"
#include "device/cuda/arrays.h"

// A file is a `Trial`, then each array the first time that it is met, then a hash of all that.

namespace lancer::gpu_trial {
namespace {

/// All but the images. Those can only be listed once these can be read.
template <class Move>
void move_outer_arrays(Trial& trial, Move& move) {
  cuda::move_scene_arrays(trial.globals, move);
  cuda::move_learned_arrays(trial.globals, move);
  kernel::Scene& scene = trial.globals.scene;
  cuda::ArrayMover<Move>{move}.all(scene.maps, scene.environments, trial.picture);
}

size_t hash_of(std::string_view content) {
  return std::hash<std::string_view>{}(content) + sizeof(Trial);
}

}  // namespace

void write_trial(const std::filesystem::path& path, const Trial& trial) {
  std::string content(reinterpret_cast<const char*>(&trial), sizeof trial);
  std::set<std::pair<const void*, size_t>> written;
  auto write = [&](const void* address, size_t bytes) {
    if (written.emplace(address, bytes).second)
      content.append(static_cast<const char*>(address), bytes);
    return address;
  };
  Trial copy = trial;
  move_outer_arrays(copy, write);
  const kernel::Scene& scene = trial.globals.scene;
  std::vector maps(scene.maps.begin(), scene.maps.end());
  std::vector environments(scene.environments.begin(), scene.environments.end());
  cuda::move_images(maps, environments, write);

  const size_t hash = hash_of(content);
  content.append(reinterpret_cast<const char*>(&hash), sizeof hash);
  if (!(std::ofstream(path, std::ios::binary) << content << std::flush))
    throw Error("cannot write " + path.string());
}

LoadedTrial::LoadedTrial(const std::filesystem::path& path) {
  std::ostringstream file;
  file << std::ifstream(path, std::ios::binary).rdbuf();
  std::string_view rest = file.view();
  const auto take = [&](void* to, size_t bytes) {
    std::memcpy(to, rest.data(), bytes);
    rest.remove_prefix(bytes);
  };
  size_t hash = 0;
  const bool is_long_enough = rest.size() >= sizeof trial_ + sizeof hash;
  if (is_long_enough) std::memcpy(&hash, rest.end() - sizeof hash, sizeof hash);
  if (!is_long_enough || hash != hash_of(rest.substr(0, rest.size() - sizeof hash)))
    throw Error("it is missing, damaged, or not from this build's lancer-gpu-pack");

  take(&trial_, sizeof trial_);
  std::map<std::pair<const void*, size_t>, const void*> loaded;
  auto read = [&](const void* old_address, size_t bytes) {
    const void*& address = loaded[{old_address, bytes}];
    if (address == nullptr) {
      take(arrays_.emplace_back(bytes / sizeof(Line) + 1).data(), bytes);
      address = arrays_.back().data();
    }
    return address;
  };
  move_outer_arrays(trial_, read);
  const auto own = []<class T>(std::span<const T> array) {
    return std::span(const_cast<T*>(array.data()), array.size());
  };
  cuda::move_images(own(trial_.globals.scene.maps), own(trial_.globals.scene.environments), read);
}

}  // namespace lancer::gpu_trial
