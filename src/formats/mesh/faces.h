#pragma once

#include <span>

#include "scene/mesh.h"

namespace lancer {

/// Three indices, one for each corner of a triangle.
using Corners = std::array<uint32_t, 3>;

inline constexpr uint32_t no_index = ~0U;
inline constexpr Corners no_corners{no_index, no_index, no_index};

template <class T>
struct Attribute {
  std::vector<T> values;
  /// Indices into `values`, for the triangles up to the last that has any. If it is empty, `values`
  /// has one for each position, or none.
  std::vector<Corners> corners;

  void set_corners(size_t triangle, Corners indices) {
    corners.resize(triangle, no_corners);
    corners.push_back(indices);
  }
};

/// Faces as files list them, where each corner may choose its normal, (u, v) and colour apart from
/// its position.
struct Faces {
  /// A face with more than three corners. Its triangles are a fan around its first corner.
  struct Polygon {
    uint32_t first_triangle, corner_count;
  };
  /// The triangles from here to the start of the next run belong to one part.
  struct Run {
    uint32_t first_triangle, part;
  };

  std::vector<Vec3> positions;
  std::vector<Corners> triangles;
  Attribute<Vec3f> normals;
  Attribute<Vec2f> uvs;  ///< With v = 0 at an image's top.
  Attribute<Rgba> colors;
  std::vector<Polygon> polygons;
  std::vector<Run> runs;  ///< What comes before the first is part 0.

  /// The triangles from `first` onwards belong to it.
  void begin_part(uint32_t part, size_t first) {
    if (part != (runs.empty() ? 0 : runs.back().part))
      runs.push_back({static_cast<uint32_t>(first), part});
  }

  /// Each span has an index for each of three or more corners. The last three may be empty.
  void add_face(std::span<const uint32_t> vertices, std::span<const uint32_t> uv_indices = {},
                std::span<const uint32_t> normal_indices = {},
                std::span<const uint32_t> color_indices = {}) {
    const auto count = static_cast<uint32_t>(vertices.size());
    if (count > 3) polygons.push_back({static_cast<uint32_t>(triangles.size()), count});
    for (size_t last = 2; last < count; ++last) {
      const auto fan = [&](std::span<const uint32_t> of) {
        return Corners{of[0], of[last - 1], of[last]};
      };
      if (!uv_indices.empty()) uvs.set_corners(triangles.size(), fan(uv_indices));
      if (!normal_indices.empty()) normals.set_corners(triangles.size(), fan(normal_indices));
      if (!color_indices.empty()) colors.set_corners(triangles.size(), fan(color_indices));
      triangles.push_back(fan(vertices));
    }
  }

  /// Adds what was read from a later piece of the file. Its indices already count from the file's
  /// start. With about `pieces_left` more such to come, room is made for them too.
  void append(const Faces& more, size_t pieces_left);
};

/// Splits the polygons that are not convex anew, so that their triangles stay inside them.
void mend_concave_polygons(Faces& faces);

struct MeshPart {
  uint32_t part;
  scene::Mesh mesh;
};

/// A mesh for each part that has a triangle. Where only some corners have normals, (u, v) or
/// colours, the others get 0, 0 and white. Indices must be in range.
std::vector<MeshPart> meshes_of(Faces faces);

/// All in one mesh.
scene::Mesh mesh_of(Faces faces);

/// From sRGB that runs up to `full`. With a `full` of 0, up to 1, 255 or 65,535, by the largest.
/// An alpha of 0 marks one that was not given, which becomes white.
void decode_colors(std::span<Rgba> colors, float full);

inline bool is_uniform(std::span<const Rgba> colors) {
  return std::ranges::adjacent_find(colors, std::not_equal_to{}) == colors.end();
}

/// Throws `Error` for one that is past the limit on numbers.
void require_sound_positions(std::span<const Vec3> positions);

/// Throws `Error` if a file would come to more triangles than the limit, or than fit in memory.
void require_room_for_triangles(double count);

}  // namespace lancer
