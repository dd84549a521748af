#include "formats/3mf/pieces.h"

#include "base/parallel.h"
#include "formats/3mf/painting.h"

namespace lancer::three_mf {
namespace {

/// With only the run of the object's vertices that they use.
Faces bare_faces(const Object& object, std::span<const Corners> triangles) {
  uint32_t lowest = no_index, highest = 0;
  for (const Corners& corners : triangles) {
    lowest = std::min(lowest, std::ranges::min(corners));
    highest = std::max(highest, std::ranges::max(corners));
  }
  Faces faces{
      .positions = {object.vertices.begin() + lowest, object.vertices.begin() + highest + 1}};
  faces.triangles.reserve(triangles.size());
  for (const auto [a, b, c] : triangles)
    faces.triangles.push_back({a - lowest, b - lowest, c - lowest});
  return faces;
}

/// Neighbours mostly have the same value, which is then kept once.
template <class T>
void add_corners(Attribute<T>& attribute, size_t triangle, const std::array<T, 3>& values) {
  Corners indices;
  for (size_t k = 0; k < 3; ++k) {
    if (attribute.values.empty() || attribute.values.back() != values[k])
      attribute.values.push_back(values[k]);
    indices[k] = static_cast<uint32_t>(attribute.values.size() - 1);
  }
  attribute.set_corners(triangle, indices);
}

}  // namespace

void PieceMaker::paint_with_filaments(const Object& object, uint32_t first, uint32_t filament,
                                      Faces& faces) const {
  Painting painting(faces.positions);
  auto code = std::ranges::lower_bound(object.paintings, first, {},
                                       &std::pair<uint32_t, std::string>::first);
  for (uint32_t t = 0; t < faces.triangles.size(); ++t) {
    const bool is_painted = code != object.paintings.end() && code->first == first + t;
    painting.add(faces.triangles[t], is_painted ? (code++)->second : std::string_view{});
  }
  faces.triangles.clear();
  for (const auto [corners, own] : painting.patches()) {
    const Rgba color{project_.filament_color(own == 0 ? filament : own), 1};
    add_corners(faces.colors, faces.triangles.size(), {color, color, color});
    faces.triangles.push_back(corners);
  }
}

void PieceMaker::paint_with_properties(const ModelPart& part, const Object& object, uint32_t first,
                                       Faces& faces) {
  Look look;
  std::optional<Property> latest;
  for (uint32_t t = 0; t < faces.triangles.size(); ++t) {
    const bool has_own =
        first + t < object.properties.size() && object.properties[first + t].group != no_index;
    const Property& property = has_own ? object.properties[first + t] : object.property;
    if (property != latest) look = looks_.look_of(part, property);
    latest = property;
    faces.begin_part(look.style, t);
    const auto [a, b, c] = look.colors;
    add_corners(faces.colors, t, {{{a, 1}, {b, 1}, {c, 1}}});
    if (look.uvs) add_corners(faces.uvs, t, *look.uvs);
  }
}

std::vector<MeshPart> PieceMaker::prepared(Faces faces) const {
  std::vector<MeshPart> meshes = meshes_of(std::move(faces));
  for_each_job(meshes.size(), [&](size_t i) {
    meshes[i].mesh = prepare_mesh(std::move(meshes[i].mesh), use_.crease_angle);
  });
  return meshes;
}

/// An object is often several solids of one colour each, which `--material` can then tell apart.
/// Empty unless it is.
std::vector<MeshPart> PieceMaker::closed_meshes_by_color(const Faces& faces) const {
  constexpr size_t max_colors = 64;
  if (!faces.runs.empty() || faces.colors.values.size() < 2) return {};
  std::vector<Rgba> colors;
  std::vector<Faces::Run> runs;
  for (uint32_t t = 0; t < faces.triangles.size(); ++t) {
    const auto [a, b, c] = faces.colors.corners[t];
    if (a != c || colors.size() > max_colors) return {};
    const auto known = std::ranges::find(colors, faces.colors.values[b]);
    const auto number = static_cast<uint32_t>(known - colors.begin());
    if (known == colors.end()) colors.push_back(faces.colors.values[b]);
    if (runs.empty() || runs.back().part != number) runs.push_back({t, number});
  }
  Faces by_color = faces;
  by_color.runs = std::move(runs);
  std::vector<MeshPart> meshes = prepared(std::move(by_color));
  for (MeshPart& each : meshes) {
    if (!is_closed(each.mesh.closure)) return {};
    each.part = 0;
  }
  return meshes;
}

std::vector<Piece> PieceMaker::pieces_of(const ModelPart& part, const Object& object,
                                         const Volume& volume) {
  const size_t end = std::min(size_t{volume.last_triangle} + 1, object.triangles.size());
  const uint32_t first = volume.first_triangle;
  if (first >= end) return {};
  Faces faces = bare_faces(object, std::span(object.triangles).subspan(first, end - first));
  const bool has_properties = object.property.group != no_index || !object.properties.empty();
  if (use_.is_bare || volume.role != Volume::Role::printed) {
    // Only its shape counts.
  } else if (has_properties && project_.filaments.empty() && object.paintings.empty()) {
    paint_with_properties(part, object, first, faces);
  } else {
    paint_with_filaments(object, first, volume.filament, faces);
  }
  std::vector<MeshPart> meshes = closed_meshes_by_color(faces);
  if (meshes.empty()) meshes = prepared(std::move(faces));

  std::vector<Piece> pieces;
  for (auto& [style, mesh] : meshes) {
    if (mesh.triangles.empty()) continue;
    Id<scene::Material> material;
    if (!mesh.colors.empty()) {
      std::optional<Rgb> color;
      if (is_uniform(mesh.colors)) color = std::exchange(mesh.colors, {})[0].rgb;
      // 3MF blends colours across a triangle as they are written.
      for (Rgba& own : mesh.colors) own.rgb = srgb_from_linear(own.rgb);
      material = looks_.material(style, color, is_closed(mesh.closure));
    }
    pieces.push_back({scene_.meshes.add(std::move(mesh)), material});
  }
  return pieces;
}

}  // namespace lancer::three_mf
