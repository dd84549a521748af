#pragma once

#include <cstdint>

// Every limit on input, in one place. docs/limits.md lists them for users.

namespace lancer::limits {

inline constexpr uint64_t scene_file_bytes = 4'000'000'000;
inline constexpr uint32_t included_files = 100'000;
inline constexpr uint32_t nesting = 100'000;
/// Objects and lights once every `Use` has been expanded.
inline constexpr uint64_t placed_objects = 50'000'000;
inline constexpr uint64_t placed_lights = 1'000'000;
/// The largest number in a scene. Embree ignores coordinates past 1.8e18.
inline constexpr double magnitude = 1e15;

inline constexpr int image_side = 65'536;
inline constexpr int64_t image_pixels = int64_t{16'384} * 16'384;

inline constexpr int samples = 1 << 24;
inline constexpr int shadow_samples = 1 << 16;
/// The side of the sample grid of a camera or a light.
inline constexpr int sampling = 256;
inline constexpr uint32_t inspected_samples = 1 << 14;
inline constexpr int depth = 1000;
inline constexpr int threads = 4096;

}  // namespace lancer::limits
