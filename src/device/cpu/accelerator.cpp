#include "device/cpu/accelerator.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.h"
#include "compile/bvh/builder.h"
#include "compile/geometry/walls.h"
#include "device/cpu/instruction_set.h"

namespace lancer::cpu {
namespace {

/// Up to this many shapes, testing each across a batch is quicker than a hierarchy.
constexpr size_t few_shapes = 8;

/// Moves out the few shapes that dwarf the rest, such as a planet for a floor. In the hierarchy
/// they would make its floats, and so the margins of all its boxes, far coarser.
void unlist_giants(const std::vector<Bounds>& bounds, std::vector<uint32_t>& listed,
                   std::vector<uint32_t>& unlisted) {
  constexpr double dwarfing = 30;
  const auto size = [&](uint32_t primitive) { return length_squared(bounds[primitive].size()); };
  std::array<uint32_t, few_shapes / 2> largest{};
  std::ranges::partial_sort_copy(listed, largest, std::greater{}, size, size);
  Bounds rest;
  for (const uint32_t primitive : listed) {
    if (std::ranges::find(largest, primitive) == largest.end())
      rest = merge(rest, bounds[primitive]);
  }
  for (const uint32_t primitive : largest) {
    if (bounds[primitive].diagonal() < dwarfing * rest.diagonal()) return;
    unlisted.push_back(primitive);
    std::erase(listed, primitive);
  }
}

void attach(RTCScene scene, RTCGeometry geometry, uint32_t id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene, geometry, id);
  rtcReleaseGeometry(geometry);
}

}  // namespace

Accelerator::Accelerator(std::shared_ptr<const compile::Geometry> geometry, scene::Mode mode,
                         const Accelerator* earlier)
    : owner_(std::move(geometry)), geometry_(*owner_), mode_(mode) {
  if (earlier != nullptr &&
      geometry_.mesh_sources.is_unchanged_copy_of(earlier->geometry_.mesh_sources)) {
    device_ = earlier->device_;
    prototypes_ = earlier->prototypes_;
  }
  opaque_ = index(geometry_.opaque);
  clear_ = index(geometry_.clear);
}

RTCScene Accelerator::prototype(const kernel::Mesh& mesh) {
  Prototype& found = prototypes_[geometry_.source_of_instance.at(mesh.first_triangle)];
  if (!found.scene) {
    found = {new_triangle_scene(), owner_};
    attach_triangles(found.scene.get(), 0, mesh.first_triangle, mesh.triangle_count);
    commit(found.scene.get());
  }
  return found.scene.get();
}

RTCDevice Accelerator::device() {
  if (!device_) device_.reset(rtcNewDevice(embree_configuration().c_str()), rtcReleaseDevice);
  if (!device_)
    throw Error(
        fmt::format("Embree cannot start: {}", rtcGetErrorString(rtcGetDeviceError(nullptr))));
  return device_.get();
}

LayerIndex Accelerator::index(const compile::Layer& layer) {
  LayerIndex result{.layer = &layer, .walls = compile::walls_of(geometry_, layer)};
  index_meshes(result);
  std::vector<uint32_t> listed;
  for (const uint32_t primitive : layer.shapes) {
    const bool is_listed =
        layer.shapes.size() > few_shapes && !geometry_.primitive_bounds[primitive].is_infinite();
    (is_listed ? listed : result.unlisted).push_back(primitive);
  }
  if (listed.size() > few_shapes)
    unlist_giants(geometry_.primitive_bounds, listed, result.unlisted);
  result.shapes = index_shapes(listed);
  return result;
}

void Accelerator::index_meshes(LayerIndex& index) {
  const compile::Layer& layer = *index.layer;
  if (layer.detail_bounds.is_empty()) return;
  const Vec3 origin = geometry_.mesh_origin;
  const Bounds bounds =
      grow(layer.detail_bounds, 4 * compile::float_margin(merge(layer.detail_bounds, origin)));
  const uint32_t first_baked = layer.first_baked_triangle + layer.wall_triangle_count;
  const size_t baked = layer.primitive_of_baked_triangle.size() - layer.wall_triangle_count;
  if (mode_ == scene::Mode::path) {
    index.baked = {{.origin = origin, .bounds = bounds}};
    if (baked > 0)
      plant_triangles(index.baked, device(), geometry_.view().meshes, first_baked, baked);
    check_device();
    if (layer.instances.empty()) return;
  }

  const Hierarchy& result = index.meshes = {new_triangle_scene(), origin, bounds};
  uint32_t id = 0;
  for (const uint32_t primitive : layer.instances) {
    const kernel::Shape& shape = geometry_.primitives[primitive].shape;
    const Affine frame = translation(-origin) * inverse(shape.local_from_outer);
    const std::array columns{narrow(frame.x), narrow(frame.y), narrow(frame.z),
                             narrow(frame.origin)};
    RTCGeometry instance = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, prototype(geometry_.meshes[shape.index]));
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
    attach(result.scene.get(), instance, id++);
  }
  if (mode_ == scene::Mode::classic && baked > 0)
    attach_triangles(result.scene.get(), id, first_baked, baked);
  commit(result.scene.get());
}

Tree Accelerator::index_shapes(const std::vector<uint32_t>& primitives) {
  Bounds all;
  for (const uint32_t primitive : primitives)
    all = merge(all, geometry_.primitive_bounds[primitive]);
  if (all.is_empty()) return {};
  const double margin = compile::float_margin(all);
  const Vec3 origin = all.center();
  std::vector<RTCBuildPrimitive> boxes;
  boxes.reserve(primitives.size());
  for (const uint32_t primitive : primitives) {
    const Bounds& box = geometry_.primitive_bounds[primitive];
    if (!box.is_empty())
      boxes.push_back(
          build_primitive(grow({box.low - origin, box.high - origin}, margin), primitive));
  }
  Tree tree{arrange(device(), std::move(boxes)), origin, grow(all, margin)};
  check_device();
  return tree;
}

EmbreeScene Accelerator::new_triangle_scene() {
  EmbreeScene scene(rtcNewScene(device()));
  // Without this, about a tenth of the rays aimed at a shared edge slip through it.
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  return scene;
}

void Accelerator::attach_triangles(RTCScene scene, uint32_t id, uint32_t first, size_t count) {
  RTCGeometry triangles = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             geometry_.positions.data(), 0, sizeof(Vec3f),
                             geometry_.positions.size() - 1);
  rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                             &geometry_.triangles[first], 0, sizeof(geometry_.triangles[0]), count);
  attach(scene, triangles, id);
}

void Accelerator::commit(RTCScene scene) {
  rtcCommitScene(scene);
  check_device();
}

void Accelerator::check_device() {
  if (const RTCError error = rtcGetDeviceError(device()); error != RTC_ERROR_NONE) {
    throw Error(fmt::format("Embree could not index the scene: {}", rtcGetErrorString(error)));
  }
}

}  // namespace lancer::cpu
