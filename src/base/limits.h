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
/// Each is a light of its own, once for each time that its mesh is placed.
inline constexpr uint64_t emitting_triangles = 50'000'000;
/// The largest number in a scene. Its square must fit in a float.
inline constexpr double magnitude = 1e15;
/// The most that a mesh may measure, and one over the least. A product of three lengths must fit in
/// a float.
inline constexpr double mesh_size = 1e11;

/// The levels of a glTF or 3MF file, and their nodes once expanded. A glTF accessor with no data
/// may have no more elements than that.
inline constexpr uint32_t model_nesting = 1000;
inline constexpr uint64_t model_nodes = 2'000'000;
/// In one mesh file, once its parts are placed.
inline constexpr uint64_t mesh_triangles = 200'000'000;

/// The seconds that one run of OpenSCAD may take.
inline constexpr int openscad_seconds = 600;
/// Levels under an OpenSCAD operation that needs its operands' geometry, such as `hull`.
inline constexpr uint32_t evaluated_nesting = 1000;
/// Lists within lists, in an argument.
inline constexpr int list_nesting = 100;
/// The triangles that one OpenSCAD statement may make.
inline constexpr double facets = 20'000'000;

/// A STEP or IGES file takes about 25 times its size in memory, and a second for each megabyte.
inline constexpr uint64_t cad_file_bytes = 500'000'000;
inline constexpr int cad_seconds = 1800;

/// In the graph of one texture, counting a node once for each use; and of materials in a mix.
inline constexpr int texture_nodes = 256, texture_nesting = 8;
inline constexpr int64_t grid_cells = int64_t{1} << 30;

inline constexpr int image_side = 65'536;
inline constexpr int64_t image_pixels = int64_t{16'384} * 16'384;

inline constexpr int samples = 1 << 24;
inline constexpr int shadow_samples = 1 << 16;
/// The side of the sample grid of a camera or a light.
inline constexpr int sampling = 256;
inline constexpr uint32_t inspected_samples = 1 << 14;
inline constexpr int depth = 1000;
inline constexpr int frame = 999'999;
inline constexpr double stops = 64, zoom = 1000, blur = 20, explode = 100;
inline constexpr int threads = 4096;

}  // namespace lancer::limits
