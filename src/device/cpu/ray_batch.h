#pragma once

#include <array>
#include <span>
#include <utility>

#include "kernel/geometry/geometry.h"
#include "math/color.h"

namespace lancer::cpu {

// A device is little but calls to the kernel.
using namespace kernel;  // NOLINT(google-build-using-namespace)

/// Rays that go through each stage together. Their state fits a core's second-level cache.
inline constexpr int batch_size = 256;

template <class T>
using PerRay = std::array<T, batch_size>;

/// Some of a batch's rays, by index.
class RayList {
 public:
  /// With no branch, for what cannot be predicted.
  constexpr void add_if(bool is_wanted, int ray) {
    rays_[count_] = ray;
    count_ += static_cast<size_t>(is_wanted);
  }
  constexpr void add(int ray) { add_if(true, ray); }
  template <class Bool, class Int>
  void add_lanes(Bool chosen, Int rays) {
    rays.compress(chosen, &rays_[count_]);
    count_ += count_of(chosen);
  }
  void append(std::span<const int> rays) {
    std::ranges::copy(rays, &rays_[count_]);
    count_ += rays.size();
  }
  constexpr void clear() { count_ = 0; }
  /// Empties it. One ray may then be added for each that has been read.
  constexpr std::span<const int> take() { return {rays_.data(), std::exchange(count_, 0)}; }

  constexpr bool empty() const { return count_ == 0; }
  constexpr const int* begin() const { return rays_.data(); }
  constexpr const int* end() const { return rays_.data() + count_; }

 private:
  std::array<int, batch_size + 16> rays_;
  size_t count_ = 0;
};

// These two keep each coordinate in an array of its own. A plain loop over them then compiles to
// vector instructions that work on several rays at once.

struct alignas(64) Vec3PerRay {
  PerRay<double> x, y, z;

  constexpr Vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }
  constexpr void set(int i, Vec3 v) {
    x[i] = v.x;
    y[i] = v.y;
    z[i] = v.z;
  }
};

struct alignas(64) RgbPerRay {
  PerRay<float> r, g, b;

  constexpr Rgb operator[](int i) const { return {r[i], g[i], b[i]}; }
  constexpr void set(int i, Rgb color) {
    r[i] = color.r;
    g[i] = color.g;
    b[i] = color.b;
  }
};

struct RayBatch {
  Vec3PerRay origin, direction;
  PerRay<double> t_max;  ///< How far each ray goes. Negative once it has ended.
  int count = 0;

  static constexpr double ended = -1;

  constexpr Ray operator[](int i) const { return {origin[i], direction[i]}; }

  constexpr void set(int i, const Ray& ray, double ray_t_max) {
    origin.set(i, ray.origin);
    direction.set(i, ray.direction);
    t_max[i] = ray_t_max;
  }

  /// Returns the new ray's index.
  constexpr int add(const Ray& ray, double ray_t_max = infinity) {
    set(count, ray, ray_t_max);
    return count++;
  }

  constexpr bool has_ended(int i) const { return t_max[i] < 0; }
};

}  // namespace lancer::cpu
