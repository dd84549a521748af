#include "compile/geometry/meshes.h"

#include "compile/bvh/builder.h"
#include "compile/csg/prisms.h"

namespace lancer::compile {
namespace {

template <class T>
uint32_t next_index(const std::vector<T>& values) {
  return static_cast<uint32_t>(values.size());
}

}  // namespace

kernel::Shape MeshStore::baked(Id<scene::Mesh> mesh, const Affine& world_from_object, bool flip) {
  const Affine stored_from_world = translation(-geometry_.mesh_origin);
  kernel::Mesh record = append(scene_.meshes[mesh], stored_from_world * world_from_object);
  record.is_flipped = flip != (determinant(world_from_object) < 0);
  record.baked_scale = mean_scale(world_from_object);
  return shape(record, stored_from_world);
}

kernel::Shape MeshStore::instance(Id<scene::Mesh> mesh, const Affine& world_from_object,
                                  bool flip) {
  kernel::Mesh record = shared(mesh);
  record.is_flipped = flip;
  record.is_instanced = true;
  return shape(record, stored_from_outer(mesh, world_from_object));
}

kernel::Shape MeshStore::operand(Id<scene::Mesh> mesh, const Affine& solid_from_object,
                                 bool exact_faces) {
  kernel::Mesh record = shared(mesh);
  record.is_oriented = scene_.meshes[mesh].closure != scene::Closure::unoriented;
  // A prism does not tell the triangles of a cap apart, and their colours and (u, v) may differ.
  const bool is_plain = record.first_color == kernel::none && record.first_uv == kernel::none;
  record.tree = tree(mesh, record.is_oriented && is_plain && !exact_faces);
  return shape(record, stored_from_outer(mesh, solid_from_object));
}

kernel::Mesh MeshStore::append(const scene::Mesh& mesh, const Affine& stored_from_object) {
  const kernel::Mesh record{
      .first_triangle = next_index(geometry_.triangles),
      .triangle_count = next_index(mesh.triangles),
      .first_position = next_index(geometry_.positions),
      .position_count = next_index(mesh.positions),
      .first_normal = mesh.normals.empty() ? kernel::none : next_index(geometry_.normals),
      .first_uv = mesh.uvs.empty() ? kernel::none : next_index(geometry_.uvs),
      .first_color = mesh.colors.empty() ? kernel::none : next_index(geometry_.colors),
      .first_tangent = mesh.tangents.empty() ? kernel::none : next_index(geometry_.tangents),
      .uv_sets = mesh.uvs.empty() ? 0 : 1 + next_index(mesh.more_uvs)};
  const uint32_t first = record.first_position;
  for (const auto [a, b, c] : mesh.triangles)
    geometry_.triangles.push_back({first + a, first + b, first + c});
  for (const Vec3 position : mesh.positions)
    geometry_.positions.push_back(narrow(stored_from_object.point(position)));
  const Affine object_from_stored = inverse(stored_from_object);
  for (const Vec3f normal : mesh.normals) {
    geometry_.normals.push_back(
        narrow(normalize_or(object_from_stored.transposed(widen(normal)), {})));
  }
  const bool is_mirrored = determinant(stored_from_object) < 0;
  for (const auto& [direction, sign] : mesh.tangents) {
    geometry_.tangents.push_back(
        {narrow(normalize_or(stored_from_object.vector(widen(direction)), {})),
         is_mirrored ? -sign : sign});
  }
  geometry_.uvs.insert(geometry_.uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
  for (const std::vector<Vec2f>& set : mesh.more_uvs)
    geometry_.uvs.insert(geometry_.uvs.end(), set.begin(), set.end());
  geometry_.colors.insert(geometry_.colors.end(), mesh.colors.begin(), mesh.colors.end());
  return record;
}

const kernel::Mesh& MeshStore::shared(Id<scene::Mesh> mesh) {
  const auto [entry, is_new] = shared_.try_emplace(mesh);
  if (is_new)
    entry->second = append(scene_.meshes[mesh], translation(-bounds_.of_mesh(mesh).center()));
  return entry->second;
}

uint32_t MeshStore::tree(Id<scene::Mesh> mesh, bool may_be_prism) {
  const auto [entry, is_new] =
      trees_.try_emplace({mesh, may_be_prism}, next_index(geometry_.mesh_trees));
  if (!is_new) return entry->second;
  const kernel::Mesh& record = shared(mesh);
  const kernel::MeshArrays arrays = geometry_.view().meshes;
  geometry_.prisms.push_back(may_be_prism ? find_prism(arrays, record, geometry_.outline_runs)
                                          : kernel::Prism{});
  std::vector<BvhItem> items(geometry_.prisms.back().run_count > 0 ? 0 : record.triangle_count);
  for (uint32_t i = 0; i < items.size(); ++i) {
    const auto [a, b, c] = arrays.triangle(record.first_triangle + i);
    items[i] = {merge(merge(Bounds{a, a}, b), c), i};
  }
  geometry_.mesh_trees.push_back(build_bvh(items, geometry_.nodes));
  return entry->second;
}

kernel::Shape MeshStore::shape(const kernel::Mesh& record, const Affine& stored_from_outer) {
  geometry_.meshes.push_back(record);
  return {stored_from_outer, {}, next_index(geometry_.meshes) - 1, kernel::ShapeKind::mesh};
}

Affine MeshStore::stored_from_outer(Id<scene::Mesh> mesh, const Affine& outer_from_object) const {
  return translation(-bounds_.of_mesh(mesh).center()) * inverse(outer_from_object);
}

}  // namespace lancer::compile
