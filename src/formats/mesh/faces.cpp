#include "formats/mesh/faces.h"

#include <map>

#include <fmt/format.h>

#include "base/error.h"
#include "base/large_table.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/parallel.h"

namespace lancer {
namespace {

template <class T>
void append_to(std::vector<T>& values, const std::vector<T>& more, size_t pieces_left) {
  const size_t needed = values.size() + more.size();
  if (needed > values.capacity()) {
    // Room that is never used costs no memory, but it counts against a cap on the address space.
    const size_t likely = needed + more.size() * pieces_left * 9 / 8;
    std::vector<T> larger;
    larger.reserve(std::clamp(likely, needed + needed / 4, 16 * needed));
    larger.insert(larger.end(), values.begin(), values.end());
    values = std::move(larger);
  }
  values.insert(values.end(), more.begin(), more.end());
}

template <class T>
bool follows_positions(const Attribute<T>& attribute, const Faces& faces) {
  return attribute.corners.empty() || (attribute.values.size() == faces.positions.size() &&
                                       attribute.corners == faces.triangles);
}

struct Range {
  uint32_t begin, end;
};

/// Gives each combination of a position and its attributes one vertex.
class VertexBuilder {
 public:
  explicit VertexBuilder(const Faces& faces)
      : faces_(faces), latest_(large_table<uint32_t>(faces.positions.size())) {}

  scene::Mesh build(std::span<const Range> ranges) {
    mesh_ = {};
    before_ += static_cast<uint32_t>(earlier_.size());
    earlier_.clear();
    has_normals_ = is_used(faces_.normals, ranges);
    has_uvs_ = is_used(faces_.uvs, ranges);
    has_colors_ = is_used(faces_.colors, ranges);
    size_t count = 0;
    for (const auto [begin, end] : ranges) count += end - begin;
    reserve_mapped(mesh_.triangles, count);
    reserve_mapped(mesh_.positions, std::min(count, faces_.positions.size() * 9 / 8));
    for (const auto [begin, end] : ranges) {
      for (uint32_t t = begin; t < end; ++t)
        mesh_.triangles.push_back({vertex(t, 0), vertex(t, 1), vertex(t, 2)});
    }
    return std::move(mesh_);
  }

 private:
  template <class T>
  static bool is_used(const Attribute<T>& attribute, std::span<const Range> ranges) {
    if (attribute.corners.empty()) return !attribute.values.empty();
    return std::ranges::any_of(ranges, [&](Range range) {
      for (size_t t = range.begin; t < std::min<size_t>(range.end, attribute.corners.size()); ++t) {
        if (attribute.corners[t] != no_corners) return true;
      }
      return false;
    });
  }

  template <class T>
  T value_at(const Attribute<T>& attribute, uint32_t triangle, size_t k, T missing = {}) const {
    if (attribute.corners.empty()) return attribute.values[faces_.triangles[triangle][k]];
    const uint32_t index =
        triangle < attribute.corners.size() ? attribute.corners[triangle][k] : no_index;
    return index == no_index ? missing : attribute.values[index];
  }

  uint32_t vertex(uint32_t triangle, size_t k) {
    const uint32_t position = faces_.triangles[triangle][k];
    const Vec3f normal = has_normals_ ? value_at(faces_.normals, triangle, k) : Vec3f{};
    const Vec2f uv = has_uvs_ ? value_at(faces_.uvs, triangle, k) : Vec2f{};
    const Rgba color = has_colors_ ? value_at(faces_.colors, triangle, k, {white, 1}) : Rgba{};
    // Looking no further back keeps the tip of a fine cone from taking quadratic time.
    uint32_t number = latest_[position];
    for (int tries = 8; tries > 0 && number > before_; --tries) {
      const uint32_t known = number - before_ - 1;
      if ((!has_normals_ || mesh_.normals[known] == normal) &&
          (!has_uvs_ || mesh_.uvs[known] == uv) && (!has_colors_ || mesh_.colors[known] == color))
        return known;
      number = earlier_[known];
    }
    mesh_.positions.push_back(faces_.positions[position]);
    if (has_normals_) mesh_.normals.push_back(normal);
    if (has_uvs_) mesh_.uvs.push_back(uv);
    if (has_colors_) mesh_.colors.push_back(color);
    earlier_.push_back(latest_[position]);
    latest_[position] = before_ + static_cast<uint32_t>(earlier_.size());
    return static_cast<uint32_t>(earlier_.size() - 1);
  }

  const Faces& faces_;
  /// The vertices at a position form a list. They are numbered from 1 across all the meshes, so
  /// that nothing need be cleared between two.
  std::vector<uint32_t> latest_, earlier_;
  uint32_t before_ = 0;
  scene::Mesh mesh_;
  bool has_normals_ = false, has_uvs_ = false, has_colors_ = false;
};

}  // namespace

void Faces::append(const Faces& more, size_t pieces_left) {
  const auto first = static_cast<uint32_t>(triangles.size());
  const auto append_attribute = [&](auto& to, const auto& from) {
    append_to(to.values, from.values, pieces_left);
    if (!from.corners.empty()) to.corners.resize(first, no_corners);
    append_to(to.corners, from.corners, pieces_left);
  };
  append_attribute(normals, more.normals);
  append_attribute(uvs, more.uvs);
  append_attribute(colors, more.colors);
  append_to(positions, more.positions, pieces_left);
  append_to(triangles, more.triangles, pieces_left);
  append_to(polygons, more.polygons, pieces_left);
  for (Polygon& polygon : std::span(polygons).last(more.polygons.size()))
    polygon.first_triangle += first;
  for (const auto [first_triangle, part] : more.runs)
    runs.push_back({first + first_triangle, part});
  if (triangles.size() > limits::mesh_triangles)
    require_room_for_triangles(static_cast<double>(triangles.size()));
}

std::vector<MeshPart> meshes_of(Faces faces) {
  std::map<uint32_t, std::vector<Range>> ranges;
  Faces::Run open{0, 0};
  faces.runs.push_back({static_cast<uint32_t>(faces.triangles.size()), 0});
  for (const Faces::Run run : faces.runs) {
    if (run.first_triangle > open.first_triangle)
      ranges[open.part].push_back({open.first_triangle, run.first_triangle});
    open = run;
  }
  std::vector<MeshPart> meshes;
  meshes.reserve(ranges.size());
  if (ranges.size() == 1 && follows_positions(faces.normals, faces) &&
      follows_positions(faces.uvs, faces) && follows_positions(faces.colors, faces)) {
    meshes.push_back({ranges.begin()->first,
                      {.positions = std::move(faces.positions),
                       .normals = std::move(faces.normals.values),
                       .uvs = std::move(faces.uvs.values),
                       .triangles = std::move(faces.triangles),
                       .colors = std::move(faces.colors.values)}});
    remove_unused_vertices(meshes[0].mesh);
    return meshes;
  }
  VertexBuilder builder(faces);
  for (const auto& [part, own] : ranges) meshes.push_back({part, builder.build(own)});
  return meshes;
}

scene::Mesh mesh_of(Faces faces) {
  faces.runs.clear();
  std::vector<MeshPart> meshes = meshes_of(std::move(faces));
  return meshes.empty() ? scene::Mesh{} : std::move(meshes[0].mesh);
}

void decode_colors(std::span<Rgba> colors, float full) {
  if (full == 0) {
    float largest = 0;
    for (const Rgba& color : colors) largest = std::max(largest, max_component(color.rgb));
    // Colours that were computed can be a little over 1.
    full = largest < 2 ? 1 : 255;
    if (largest > 256) full = 65'535;
  }
  const auto decoded = [&](float value) {
    return value > 0 ? linear_from_srgb(std::min(value / full, 1.0F)) : 0;
  };
  for_each_index(colors.size(), [&](size_t i) {
    const auto [r, g, b] = colors[i].rgb;
    colors[i] = {colors[i].alpha == 0 ? white : Rgb{decoded(r), decoded(g), decoded(b)}, 1};
  });
}

void require_sound_positions(std::span<const Vec3> positions) {
  const auto lost = std::ranges::find_if(positions, [](Vec3 position) {
    return !is_finite(position) || max_magnitude(position) > limits::magnitude;
  });
  if (lost != positions.end())
    throw Error(
        fmt::format("vertex {} is infinite, huge or not a number", lost - positions.begin()));
}

void require_room_for_triangles(double count) {
  constexpr double bytes_each = 100, worth_asking = 1e6;
  if (count > limits::mesh_triangles)
    throw Error(fmt::format("it comes to more than {} triangles", limits::mesh_triangles));
  if (count > worth_asking) require_memory(bytes_each * count, "it");
}

}  // namespace lancer
